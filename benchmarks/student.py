"""A visitor without a browser, who speaks Streamlit's protocol to a server on this machine."""

import asyncio
import time

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

_PATIENCE = 300  # seconds


class Student:
    """Each action returns the seconds until its page was complete, and raises if the page shows an error."""

    def __init__(self, port):
        self.address = f"127.0.0.1:{port}"
        self.widgets, self.page, self.query, self.session = {}, "", "", None

    async def join(self):
        self.socket = await connect(
            f"ws://{self.address}/_stcore/stream", max_size=None, proxy=None, ping_interval=None
        )
        return await self._run()

    async def leave(self):
        await self.socket.close()

    async def open(self, page):
        self.page = page
        return await self._run()

    async def choose(self, label, option):
        before = self.query
        seconds = await self._run(id=self.widgets[label], string_value=option)
        if self.query == before:
            raise RuntimeError(f"choosing {option!r} under {label!r} changed nothing")
        return seconds

    async def upload(self, content):
        message = BackMsg(
            file_urls_request={"request_id": "1", "file_names": ["a.csv"], "session_id": self.session}
        )
        await self.socket.send(message.SerializeToString())
        while not (reply := await self._receive()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, content)
        info = {"name": "a.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        return await self._run(
            id=self.widgets["file"], file_uploader_state_value={"uploaded_file_info": [info]}
        )

    def _put(self, path, content):
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"http://{self.address}/_stcore/health").cookies["_streamlit_xsrf"]
            http.put(
                f"http://{self.address}{path}",
                files={"file": ("a.csv", content)},
                headers={"X-Xsrftoken": token},
            ).raise_for_status()

    async def _receive(self):
        return ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), _PATIENCE))

    async def _run(self, **widget):
        request = {
            "page_name": self.page,
            "query_string": self.query,
            "widget_states": {"widgets": [widget] if widget else []},
        }
        start = time.perf_counter()
        await self.socket.send(BackMsg(rerun_script=request).SerializeToString())
        while True:
            message = await self._receive()
            match message.WhichOneof("type"):
                case "new_session":
                    self.session = message.new_session.initialize.session_id
                case "page_info_changed":
                    self.query = message.page_info_changed.query_string
                case "delta":
                    self._note(message.delta.new_element)
                case "script_finished" if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                    return time.perf_counter() - start

    def _note(self, element):
        match element.WhichOneof("type"):
            case "selectbox":
                self.widgets[element.selectbox.label] = element.selectbox.id
            case "file_uploader" if "lesson" not in element.file_uploader.label.lower():
                self.widgets["file"] = element.file_uploader.id
            case "exception":
                raise RuntimeError(f"the page {self.page!r} raised {element.exception.type}")
            case "alert" if element.alert.format == element.alert.ERROR:
                raise RuntimeError(element.alert.body)
