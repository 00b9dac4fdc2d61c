"""Python of our choosing, run in a browser by the site's own engine."""

import json

from tests.device.hosting import description

_BLANK = '<!doctype html><link rel="icon" href="data:,">'  # or the browser asks the host's root for an icon
_START = """async ([edition, engine]) => {
  const root = new URL("./", location.href).href;
  const { addLanguage, startPython } = await import(`${root}${edition}/transport/device/python.js`);
  window.python = await startPython(engine, root, () => {});
  for (const file of engine.languages) await addLanguage(python, file, root);
}"""


def open_engine(page, host):
    """Gives `run(source, expression)`, which answers with the expression's value by way of JSON."""
    site, edition = description(host.folder)
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=_BLANK))
    page.goto(f"{host.url}blank")
    page.evaluate(_START, [edition, site["engine"]])

    def run(source, expression):
        code = f"{source}\nimport json\njson.dumps({expression})"
        return json.loads(page.evaluate("code => python.runPython(code)", code))

    return run
