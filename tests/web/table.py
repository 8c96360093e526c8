"""A stand-in for the GM's screen, and a browser that speaks the protocol. Both use 127.0.0.1."""

import asyncio
import json

import aiohttp

from tests.game import Game
from ztracker.session import Request
from ztracker.web.sharing import SEND_AFTER_SECONDS, Sharing

PATIENCE = 10  # seconds, which only a failing test waits
PC = "hp 40 def 14 str 14 dex 14 con 12 bab 2 fort 3"
PARTY = (f"add pc Ana {PC} with pistol 20, club", f"add pc Ben {PC} with club")
ANA_FIRST = ("set ana init 20", "set ben init 15", "set zombies init 5", "start")


class Screen(Game):
    """It does what a screen must: queues jobs with its keys, and publishes after each redraw."""

    def __init__(self, *lines, **options):
        super().__init__(*lines, **options)
        self.loop, self.browsers, self.jobs = asyncio.get_running_loop(), [], 0
        self.sharing = Sharing(self.session, self._post)

    def _post(self, job):
        self.loop.call_soon_threadsafe(self._run, job)

    def _run(self, job):
        self.jobs += 1
        if job():
            self.sharing.publish()

    async def type(self, *lines):
        """Each is a command, or the answer to the open question. Gives the last reply."""
        for line in lines:
            is_answer = self.question and not line.startswith(":")
            reply = self.session.answer(line) if is_answer else self.session.run(line.lstrip(":"))
            if isinstance(reply, Request):
                reply = self.sharing.run(reply.words)
            await self.settle()
        return reply

    async def settle(self):
        """Redraw, and wait until every browser has had all that it is going to be sent."""
        self.sharing.publish()
        while self.sharing._refresh_due:
            await asyncio.sleep(SEND_AFTER_SECONDS)
        for browser in self.browsers:
            await browser.catch_up()

    async def join(self, name=None):
        browser = Browser(self)
        self.browsers.append(browser)
        async with browser.http.get(self.sharing.link) as response:
            assert response.status == 200
        await browser.connect()
        if name:
            assert await browser.send(do="sit", name=name) == ""
        return browser

    async def close(self):
        for browser in self.browsers:
            await browser.http.close()
        self.sharing.stop()
        self.session.close()


class Browser:
    def __init__(self, screen):
        self.screen, self.socket = screen, None
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.views = []  # each as it was sent

    async def open_socket(self):
        origin = self.screen.sharing.address.origin
        return await self.http.ws_connect(f"{origin}/live", origin=origin)

    async def connect(self):
        self.socket = await self.open_socket()
        self.views.append(await self.socket.receive_str(timeout=PATIENCE))

    async def _until(self, key):
        while key not in (data := json.loads(text := await self.receive())):
            self.views.append(text)
        return data[key]

    async def receive(self):
        return await self.socket.receive_str(timeout=PATIENCE)

    async def catch_up(self):
        """A view that is due may be sent just after the first pong, but not after the second."""
        for _ in range(2):
            if self.socket and not self.socket.closed:
                await self.socket.send_json({"do": "ping"})
                await self._until("pong")

    async def send(self, **message):
        """Gives the reply, which is empty if all went well."""
        await self.socket.send_json(message)
        reply = await self._until("reply")
        await self.screen.settle()
        return reply

    async def say(self, way, value=None):
        return await self.send(do="say", number=self.seat["number"], way=way, value=value)

    async def act(self, label):
        return await self.send(do="act", number=self.seat["number"], choice=self.actions[label])

    @property
    def view(self):
        return json.loads(self.views[-1])

    @property
    def table(self):
        return self.view["table"]

    @property
    def seat(self):
        return self.view["seat"]

    @property
    def asked(self):
        return self.seat["question"] and self.seat["question"]["text"]

    @property
    def actions(self):
        return {
            f"{group['heading']} {action['label']}".strip(): action["choice"]
            for group in self.seat["choices"]
            for action in group["actions"]
        }
