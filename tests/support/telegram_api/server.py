"""The HTTP side of the loopback Telegram."""

import re
from urllib.parse import unquote

from aiohttp import web

from tests.support.loopback import ApiError, Call, LoopbackServer, json_response, read_form
from tests.support.telegram_api.methods import METHODS
from tests.support.telegram_api.model import BOT, present
from tests.support.telegram_api.schema import json_or_text, load_schema
from tests.support.telegram_api.world import World

# A form carries only text. These fields stay text even when they look like JSON, as "1991" does.
TEXT_FIELDS = {
    *("text", "caption", "url", "secret_token", "next_offset"),
    *("callback_query_id", "inline_query_id", "inline_message_id"),
}


class TelegramServer(LoopbackServer, World):
    """Calls and faults go by Bot API names, such as "sendMessage". `check=False` skips schemas."""

    token = f"{BOT['id']}:loopback-telegram-token"

    def __init__(self, *, check: bool = True, privacy_mode: bool = True):
        LoopbackServer.__init__(self, METHODS)
        World.__init__(self, privacy_mode=privacy_mode)
        self.schema = load_schema() if check else None

    @property
    def env(self) -> dict[str, str]:
        return {"TELEGRAM_TOKEN": self.token, "TELEGRAM_API_URL": self.url}

    def is_ready(self, since: float = 0) -> bool:
        # Asking who it is sets a new process apart from one that was polling already.
        methods = [call.method for call in self.calls if call.time >= since]
        after_login = methods[methods.index("getMe") :] if "getMe" in methods else []
        return "getUpdates" in after_login or "setWebhook" in after_login

    async def __aexit__(self, *_) -> None:
        await self.updates.set_webhook("")
        await super().__aexit__()

    async def handle(self, request: web.Request) -> web.Response:
        if unquote(request.path).startswith(f"/file/bot{self.token}/documents/"):
            return web.Response(body=self.files[request.path.rpartition("/")[2]].data)
        try:
            return json_response({"ok": True, "result": await self._answer(request)})
        except ApiError as error:
            body = {"ok": False, "error_code": error.status, "description": error.description}
            return json_response(body | present(parameters=error.details), error.status)

    async def _answer(self, request: web.Request):
        address = re.fullmatch(r"/bot([^/]+)/(\w+)", request.path)
        token, method = address.groups() if address else ("", request.path)
        fields, files = await read_form(request)
        if self.schema:
            self.violations += self.schema.problems(method, fields | files)
        if method not in METHODS:
            self.violations.append(f"{method}: not served by the loopback Telegram")
            raise ApiError(404, "Not Found")
        params = {
            name: value if name in TEXT_FIELDS else json_or_text(value)
            for name, value in fields.items()
        }
        call = Call(method, params, files=files)

        async def action():
            if token != self.token:
                raise ApiError(401, "Unauthorized")
            return await METHODS[method](self, call)

        return await self.perform(call, action)
