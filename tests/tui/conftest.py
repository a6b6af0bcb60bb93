import asyncio
import sys
import time

import pytest


@pytest.fixture(autouse=True)
def _own_surroundings(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    # As in a terminal. A pipe on Windows has a code page, for which boards are drawn in ASCII.
    sys.__stderr__.reconfigure(encoding="utf-8", errors="backslashreplace")
    # The pilot otherwise waits for the processor to go idle after every key.
    monkeypatch.setattr("textual._wait.SLEEP_GRANULARITY", 0.001)


class Player:
    """Textual's pilot, and what is on its screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return " ".join(" ".join(self.lines).split())

    async def press(self, *keys):
        """One at a time, or on a busy machine a key would arrive before the page that it is for."""
        for key in keys:
            await self.pilot.press(key)

    async def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await self.pilot.pause(0.005)

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def click_on(self, text):
        await self.sees(text)
        y = next(y for y, line in enumerate(self.lines) if text in line)
        await self.pilot.click(offset=(self.lines[y].index(text), y))

    def place_of(self, cell):
        board = self.app.board
        return board.region.offset + board.region_of(cell).offset - board.scroll_offset

    def face_of(self, cell):
        x, y = self.place_of(cell)
        return self.lines[y][x : x + 2 * self.app.board.zoom].strip()

    async def click(self, cell, **how):
        await self.pilot.click(offset=self.place_of(cell), **how)
        await self.pilot.pause()


@pytest.fixture
def drive():
    def drive(app, script, size=(80, 24)):
        async def run():
            async with app.run_test(size=size) as pilot:
                await pilot.pause()
                await script(Player(pilot))

        asyncio.run(run())
        return app

    return drive
