"""Chromium at the web table, and plain HTTP to it."""

import http.client
import json
import re
from urllib.parse import urlencode

from serving import keep_pace

LAPTOP = {"viewport": {"width": 1366, "height": 800}}
SMALL_LAPTOP = {"viewport": {"width": 1366, "height": 650}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

# The contrast ratio and its limit of 4.5 are WCAG 2's, at level AA.
FAULTS = """() => {
  const faults = [], channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (it) => {
    const colour = channels(getComputedStyle(it).backgroundColor);
    return colour[3] === 0 ? behind(it.parentElement) : colour;
  };
  for (const it of document.querySelectorAll("body *")) {
    if (!it.checkVisibility()) continue;
    const field = it.matches("input, select, textarea");
    if (field && !it.labels.length && !it.ariaLabel) faults.push(`no label: ${it.name}`);
    if (!field && ![...it.childNodes].some((n) => n.nodeType === 3 && n.data.trim())) continue;
    const pair = [light(channels(getComputedStyle(it).color)), light(behind(it))];
    const ratio = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    if (ratio < 4.5) faults.push(`contrast ${ratio}: ${it.outerHTML}`);
  }
  if (document.documentElement.scrollWidth > screen.width) faults.push("too wide");
  return faults;
}"""


def attack(attacker, target):
    """The headline of an attack whose dice the test does not choose."""
    return re.compile(f"{re.escape(attacker)} (hits|misses) {re.escape(target)}")


class Screen:
    """One person's page. It keeps every console error, and every request to another origin."""

    def __init__(self, browser, link, **device):
        self.origin, self.faults = link.partition("/join/")[0], []
        self.page = browser.new_context(**device).new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("console", self._logged)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._requested)
        self.page.goto(link)

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((f"{self.origin}/", "data:")):
            self.faults.append(request.url)

    def settle(self):
        self.page.locator("body:not([data-busy])").wait_for()

    def visit(self, path):
        self.page.goto(self.origin + path)
        self.settle()

    def press(self, label, within="body"):
        """The button or link that begins with these words. It waits out the double-tap guard."""
        controls = self.page.locator(within).locator("a:visible, button:visible")
        control = controls.filter(has_text=re.compile(rf"^\s*{re.escape(label)}")).first
        control.wait_for()
        self.page.wait_for_timeout(360)
        self.settle()
        control.click()
        self.settle()

    def type(self, line):
        self.settle()
        self.page.fill("#command", line)
        self.page.press("#command", "Enter")
        self.settle()
        return self.page.inner_text("#reply")

    def sees(self, text, within="body"):
        self.page.locator(within).get_by_text(text).first.wait_for()
        return True

    def is_in_sight(self, locator):
        """Without scrolling, and with nothing over it."""
        return locator.first.evaluate("""it => {
            const { x, y, width, height } = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    def text(self, within="body"):
        return " ".join(self.page.inner_text(within).split())


class Http:
    """Requests as a page's script would send them, or as a bot would."""

    def __init__(self, server, link=None):
        self.server, self.cookie, self._sent = server, "", []
        self.token = (link or server.link).partition("/join/")[2]
        self.cookie = self.ask(f"/join/{self.token}").getheader("set-cookie").partition(";")[0]

    def ask(self, path, body=None, **headers):
        usual = {"cookie": self.cookie} | ({} if body is None else {"origin": self.server.url})
        headers = usual | {key.replace("_", "-"): value for key, value in headers.items()}
        if body is not None:
            keep_pace(self._sent)
        connection = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=20)
        sent = {key: value for key, value in headers.items() if value}
        connection.request("GET" if body is None else "POST", path, body, sent)
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def get(self, path):
        return self.ask(path).text

    def form(self):
        """What the page gives each of its forms."""
        return dict(re.findall(r'data-(ticket|mark)="(\w*)"', self.get("/")))

    def post(self, path, **fields):
        body = urlencode(fields if "mark" in fields else self.form() | fields, doseq=True)
        return json.loads(
            self.ask(path, body, content_type="application/x-www-form-urlencoded").text
        )

    def bot(self, command, **more):
        body = json.dumps({"command": command, **more})
        bearer = {"authorization": f"Bearer {self.token}", "content_type": "application/json"}
        return json.loads(self.ask("/api/command", body, cookie="", origin="", **bearer).text)

    def link_for(self, seat):
        self.post("/seats", issue=seat)
        shown = "Spectators" if seat == "?" else seat
        return re.search(rf'Link for {shown} <input readonly value="(.*?)"', self.get("/seats"))[1]
