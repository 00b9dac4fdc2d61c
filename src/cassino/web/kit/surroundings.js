/** What kind of browser the page is in, where nothing but its name can tell. */

/** Apps that name themselves, and Android's mark for any other. */
const APPS =
  /MicroMessenger|\bQQ\/|Weibo|DingTalk|AlipayClient|FBAN|FBAV|Instagram|\bLine\/|Snapchat|musical_ly|; wv\)/;

/** Safari alone has this property. It is true in a home-screen app, and false in a tab. @returns {boolean | undefined} */
export const isStandalone = () => Object(navigator).standalone;

/** Inside another app, whose storage may not last and where nothing can be downloaded. On an iPhone, browsers say "Safari". */
export function isInsideApp(agent = navigator.userAgent) {
  return APPS.test(agent) || (/iPhone|iPad/.test(agent) && !agent.includes("Safari") && !isStandalone());
}
