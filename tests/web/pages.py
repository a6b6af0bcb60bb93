"""A browser tab on the app."""

import re
from urllib.parse import urlsplit

# One is light and one dark, so that each screen is checked in both.
SIZES = {
    "wide": {"viewport": {"width": 1366, "height": 800}},
    "phone": {
        "viewport": {"width": 360, "height": 740},
        "has_touch": True,
        "is_mobile": True,
        "color_scheme": "dark",
    },
}
PATIENCE = 60_000
FORGET = "() => { localStorage.clear(); sessionStorage.clear(); }"
SIGN_IN = "async () => (await import('/static/lib/owner.js')).ownerHeaders()"


class Tab:
    """On leaving, it checks that no script failed, and that the page kept its own policy."""

    def __init__(self, browser, link, size, **options):
        """Given the whole link, it is a browser that has once opened it."""
        parts = urlsplit(link)
        self.url, self.size, self.faults = f"http://{parts.netloc}", size, []
        self.context = browser.new_context(**SIZES[size] | options)
        self.context.set_default_timeout(PATIENCE)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        if parts.query:
            self.open(f"api/health?{parts.query}").evaluate(SIGN_IN)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()
        assert not self.faults

    def reset(self):
        """Leaves the screen, and forgets its drafts."""
        faults, self.faults = self.faults, []
        self.open("api/health").evaluate(FORGET)
        assert not faults

    def _logged(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.faults.append(request.url)

    def open(self, screen):
        self.page.goto(f"{self.url}/{screen}")
        return self.page

    def open_game(self, name):
        self.open("api/health").evaluate("name => sessionStorage['gridwise-game'] = name", name)
        self.open("play").wait_for_selector("[data-moves='1']")
        return self.page

    def shows(self, selector, pattern):
        """Waits for this text, and returns all of the element's."""
        from playwright.sync_api import expect

        found = self.page.locator(selector).first
        expect(found).to_contain_text(re.compile(pattern), timeout=PATIENCE)
        expect(found).to_be_visible()
        return found.text_content()

    def point(self, row, col):
        """The middle of a cell, in the window."""
        view = self.page.locator("#board .board-view[data-side]")
        view.evaluate("view => view.scrollIntoView({block: 'center'})")
        side, margin = (int(view.get_attribute(f"data-{name}")) for name in ("side", "margin"))
        box = view.bounding_box()
        return box["x"] + margin + (col + 0.5) * side, box["y"] + margin + (row + 0.5) * side

    def press(self, row, col):
        pointer = self.page.touchscreen.tap if self.size == "phone" else self.page.mouse.click
        pointer(*self.point(row, col))

    def alternate(self, row, col, then):
        """A right-click, or a finger that is held until the selector `then` matches."""
        x, y = self.point(row, col)
        if self.size == "wide":
            self.page.mouse.click(x, y, button="right")
            self.page.wait_for_selector(then)
            return
        touch = self.context.new_cdp_session(self.page)
        touch.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
        self.page.wait_for_selector(then)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def says(self, row, col, pattern):
        """Goes to a cell by keys, and waits for what a screen reader is told of it."""
        self.page.locator("#board .board-view").focus()
        for key in ["PageUp", "PageUp", "Home"] + ["ArrowDown"] * row + ["ArrowRight"] * col:
            self.page.keyboard.press(key)
        self.shows("#board [aria-live]", f"Row {row}, column {col}: .*{pattern}")

    def pixel(self, row, col):
        """The canvas's colour in a cell, beside its symbol."""
        return self.page.evaluate(
            """async ([row, col]) => {
                await new Promise(requestAnimationFrame);
                const view = document.querySelector("#board .board-view");
                const [side, margin] = [+view.dataset.side, +view.dataset.margin];
                const at = (cells) => (margin + cells * side) * devicePixelRatio;
                const pen = view.querySelector("canvas").getContext("2d");
                return [...pen.getImageData(at(col + 0.17), at(row + 0.7), 1, 1).data];
            }""",
            [row, col],
        )

    def give_file(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator("#opener input[type=file]").set_input_files(file)

    def check_access(self):
        """Axe finds nothing, and nothing sticks out of the window."""
        from axe_playwright_python.sync_playwright import Axe

        found = Axe().run(self.page, options={"resultTypes": ["violations"]})
        assert not found.violations_count, found.generate_report()
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= SIZES[self.size]["viewport"]["width"]
