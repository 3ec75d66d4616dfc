"""A student without a browser: the same messages as the canvas sends, over real sockets."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from svm_lab.documents import document
from svm_lab.plane.examples import drawn
from svm_lab.plane.scene import Learner, Scene


@dataclass
class Log:
    frames: list[float] = field(default_factory=list)  # ms from a change to its picture
    links: list[float] = field(default_factory=list)  # and to the end of the run that stores it
    errors: list[str] = field(default_factory=list)


class Student:
    def __init__(self, address: str, seed: int, log: Log) -> None:
        self.host, self.log, self.random = urlsplit(address), log, random.Random(seed)
        scene = Scene(drawn("moons", 200, seed=seed), Learner("rbf"))
        self.name, self.query = f"student-{seed}", f"scene={document.to_token(scene)}"
        self.state: dict[str, Any] = json.loads(msgspec.json.encode(scene))
        self.widget = self.fragment = self.page = ""
        self.epoch = None

    async def attend(self, until: float) -> None:
        """One change every 2 to 3 seconds."""
        try:
            async with connect(
                f"ws://{self.host.netloc}/_stcore/stream", compression=None, proxy=None
            ) as socket:
                await self._run(socket, None)
                number = 0
                while time.monotonic() + (pause := self.random.uniform(2, 3)) < until:
                    await asyncio.sleep(pause)
                    await self._change(socket, number := number + 1)
        except Exception as error:
            self.log.errors.append(repr(error))

    async def _change(self, socket: ClientConnection, number: int) -> None:
        point = self.random.choice(self.state["data"]["points"])
        point[0] = round(self.random.uniform(-3, 3), 3)
        start = time.monotonic()
        await self._frame()
        self.log.frames.append(1000 * (time.monotonic() - start))
        start = time.monotonic()
        await self._run(
            socket, {"edit": {"state": self.state, "epoch": self.epoch, "number": number}}
        )
        self.log.links.append(1000 * (time.monotonic() - start))
        linked = document.from_token(self.query.removeprefix("scene="))
        if linked != msgspec.convert(self.state, Scene):
            self.log.errors.append("The link does not hold this student's own points.")

    async def _frame(self) -> None:
        body = json.dumps({"canvas": self.name, "kind": "scene", "state": self.state}).encode()
        reader, writer = await asyncio.open_connection(self.host.hostname, self.host.port)
        head = f"POST /_canvas/frame HTTP/1.1\r\nHost: {self.host.netloc}\r\nConnection: close\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        if not (answer := await reader.read()).startswith(b"HTTP/1.1 200"):
            self.log.errors.append(answer[:200].decode())
        writer.close()

    async def _run(self, socket: ClientConnection, value: object) -> None:
        request = BackMsg()
        run = request.rerun_script
        run.query_string, run.page_script_hash, run.fragment_id = (
            self.query,
            self.page,
            self.fragment,
        )
        if value:
            run.widget_states.widgets.add(id=self.widget, json_value=json.dumps(value))
        await socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await socket.recv(decode=False))
            element = message.delta.new_element
            if message.HasField("page_info_changed"):
                self.query = message.page_info_changed.query_string
            elif message.HasField("navigation"):
                self.page = message.navigation.page_script_hash
            elif element.HasField("exception"):
                self.log.errors.append(element.exception.message)
            elif element.bidi_component.id.endswith("canvas scene"):
                self.widget, self.fragment = element.bidi_component.id, message.delta.fragment_id
                self.epoch = json.loads(element.bidi_component.json)["epoch"]
            elif (
                message.HasField("script_finished")
                and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return
