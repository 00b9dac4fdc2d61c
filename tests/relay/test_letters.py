"""The page's own modules for letters, links and relays, run by Node with no engine."""

import json

import pytest

from cassino.cli.app import run
from cassino.device.site import nostr, tools
from cassino.device.site.relays import relay_addresses

PRELUDE = """
import * as address from "./transport/relay/address.js";
import { digestOf, linkHolder, newWriter, opened, sealed, signed } from "./transport/relay/envelope.js";
import { createInbox } from "./transport/relay/inbox.js";
const [host, ann, bob] = [newWriter(), newWriter(), newWriter()];
"""


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    web = nostr.copy_for_node(tmp_path_factory.mktemp("node") / "web")

    def result_of(body):
        script = f"{PRELUDE}console.log(JSON.stringify(await (async () => {{{body}}})())); process.exit();"
        (web / "test.js").write_text(script, encoding="utf-8")
        return json.loads(tools.run_recent_node(web / "test.js"))

    return result_of


def test_each_reader_opens_only_its_own_parts_of_a_letter(node):
    assert node("""
      const [table, link] = [{ table: "seen by all" }, linkHolder(digestOf("a link"))];
      const content = await sealed(host, [
        { key: ann.key, parts: [table, { cards: "Ann's" }] },
        { key: bob.key, parts: [table, { cards: "Bob's" }] },
        { key: link.key, parts: [table] },
      ]);
      const letter = signed(host, [], content);
      const toAnn = async (a) => signed(host, [], await sealed(host, [{ key: ann.key, parts: [{ a }] }]));
      const nested = JSON.parse("[".repeat(99) + "]".repeat(99));
      const bombs = await Promise.all(["a".repeat(5e6), nested].map(toAnn));
      const readers = [ann, bob, link, linkHolder(digestOf("another")), newWriter()];
      const altered = { ...letter, content: content.replace(/.{9}/, "$&A") };
      const unopened = [{ ...letter, pubkey: bob.key }, altered, ...bombs].map((it) => opened(it, ann));
      return Promise.all([...readers.map((it) => opened(letter, it)), ...unopened]);
    """) == [
        {"table": "seen by all", "cards": "Ann's"},
        {"table": "seen by all", "cards": "Bob's"},
        {"table": "seen by all"},
        *[None] * 6,
    ]


def test_a_letter_is_dated_after_the_last_and_never_ahead_of_a_relay(node):
    first, second, set_back = node("""
      const now = Date.now();
      Date.now = () => now + 14 * 36e5;
      const first = signed(host, [], "");
      const second = signed(host, [], "", first.created_at);
      Date.now = () => now - 36e5;
      return [first, second, signed(host, [], "", second.created_at)].map((it) => it.created_at - now / 1000);
    """)
    assert first < second < set_back < 0


def test_a_flood_of_forgeries_is_worked_off_in_turns_and_hides_nothing_true(node):
    taken, turns = node("""
      const [true_, other] = ["true", "other"].map((content) => signed(host, [["d", "x"]], content));
      const copy = (letter, changes) => ({ ...JSON.parse(JSON.stringify(letter)), ...changes });
      const taken = [];
      let turns = 0;
      setInterval(() => turns++);
      await new Promise((done) => {
        const take = (letter) => done(taken.push(letter.content));
        const put = createInbox({ wants: () => true, take }, () => put(copy(true_)));
        const bad = [{ content: "false" }, { content: "A".repeat(1e6) }, { tags: [7] }, { created_at: "9" }];
        for (const changes of bad) put(copy(other, changes));
        for (let count = 0; count < 40; count++) put(copy(other, { sig: true_.sig }));
        for (let count = 0; count < 2000; count++) put(copy(other, { id: true_.id }));
        put(copy(true_));
      });
      return [taken, turns];
    """)
    assert taken == ["true"]
    assert turns > 1


def test_a_link_names_only_relays_that_are_encrypted_or_as_local_as_the_site(node):
    urls = {
        "wss://relay.example/a": (True, True),
        "ws://127.0.0.1:7447": (False, True),
        "ws://localhost:7447": (False, True),
        "wss://127.0.0.1": (False, True),
        "wss://2130706433": (False, True),
        "ws://relay.example": (False, False),
        "ws://127.0.0.1.relay.example": (False, False),
        "ws://192.168.1.1": (False, False),
        "https://relay.example": (False, False),
        "javascript://relay.example": (False, False),
        "wss://name@relay.example": (False, False),
    }
    allowed, cut_short, too_many = node(f"""
      const word = (...relays) => address.writeAddress({{ host: host.key, relays }});
      const sites = ["cassino.example", "127.0.0.1"];
      const reads = (url, site) => address.readAddress(word(url), site)?.relays[0] === url;
      const whole = word("wss://one.example", "wss://two.example");
      return [
        {json.dumps(list(urls))}.map((url) => sites.map((site) => reads(url, site))),
        [...whole].filter((_, length) => address.readAddress(whole.slice(0, length), sites[0])),
        address.readAddress(word(..."abcde".split("").map((name) => `wss://${{name}}.example`)), sites[0]),
      ];
    """)
    assert dict(zip(urls, map(tuple, allowed), strict=True)) == urls
    assert (cut_short, too_many) == ([], None)


def test_a_relay_that_limits_posts_is_left_alone_for_a_while_and_then_sent_only_the_newest(node, gates):
    gates[0].relay.start(posts_a_minute=30)  # The page's waits are cut to a fifth, so this stands for six.
    held, newest = node(f"""
      const [now, wait] = [performance.now.bind(performance), setTimeout];
      const {{ Mailbox }} = await import("./transport/relay/mailbox.js");
      const until = async (isSo) => {{ while (!isSo()) await new Promise((done) => wait(done, 5)); }};
      const mailbox = new Mailbox("{gates[0].url}", {{ isHeld: () => false, onchange() {{}} }});
      await until(() => mailbox.state === "up");
      performance.now = () => 5 * now();
      globalThis.setTimeout = (action, ms) => wait(action, ms === 8000 || ms === 16000 ? ms : ms / 5);
      let [letter, refused] = [{{}}, 0];
      while (refused < 3) {{
        letter = signed(host, [["d", "x"]], "", letter.created_at);
        mailbox.use([], [letter], [letter]);
        const began = now();
        await until(() => mailbox.held.has(letter.id) || (now() - began > 500 && ++refused));
      }}
      await until(() => mailbox.held.has(letter.id));
      return [[...mailbox.held], letter.id];
    """)
    assert held == [newest]
    assert [post["id"] for post in gates[0].posts].count(newest) <= 2


def test_the_publishers_command_says_what_each_relay_does(relays, gates, capsys):
    gates[0].forgets = gates[1].shut = True
    urls = [each.url for each in (*relays, *gates)]
    assert run(["relays", "--json", *(f"--relay={url}" for url in urls)]) == 1
    outcomes = [trial["outcome"] for trial in json.loads(capsys.readouterr().out)["relays"]]
    assert outcomes == ["works", "works", "forgets", "unreachable"]
    assert run(["relays", "--relay", urls[0]]) == 0
    assert capsys.readouterr().out.startswith(f"{urls[0]} works")


def test_relays_are_read_as_people_type_them():
    typed = [" Relay.Example/ ", "WSS://relay.example", "ws://127.0.0.1:7447", "wss://relay.example/Path"]
    assert relay_addresses(typed) == [
        "wss://relay.example",
        "ws://127.0.0.1:7447",
        "wss://relay.example/Path",
    ]


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("ws://relay.example", "is not encrypted"),
        ("https://relay.example", "is not a relay's address"),
        ("wss://a.example,wss://b.example", "repeat --relay"),
        ("wss://relay.example:port", "is not a relay's address"),
        ("", "is not a relay's address"),
    ],
)
def test_a_bad_relay_is_refused_before_anything_is_built(url, says, tmp_path, capsys):
    assert run(["site", str(tmp_path / "site"), "--relay", url]) == 2
    assert says in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
