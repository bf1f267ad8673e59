"""A stand-in for the browsers' push services, on loopback. It checks and decrypts what it gets."""

import base64
import json
import os
import time
from dataclasses import dataclass
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from whist_server.net.web_push import WebPushSender

from .waiting import PATIENCE, eventually


def _text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Phone:
    """One subscription, and what has reached it."""

    def __init__(self, host, path):
        self.host, self.endpoint = host, f"https://{host}{path}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _text(point), "auth": _text(self.auth)}
        self.subscription = {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}
        self.status, self.posts = 201, []
        self.answers = Event()
        self.answers.set()

    @property
    def messages(self):
        return [self._open(post) for post in self.posts]

    async def told(self, count):
        await eventually(lambda: len(self.posts) >= count, "a push")
        assert len(self.posts) == count, self.messages
        return self.messages[-1]

    def _open(self, post):
        token, key = post.vapid
        point = base64.urlsafe_b64decode(key + "=")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        claims = jwt.decode(token, signer, ["ES256"], audience=f"https://{self.host}")
        assert claims["exp"] < time.time() + 86400
        assert claims["sub"].startswith("mailto:")
        assert "localhost" not in claims["sub"]
        assert post.headers["content-encoding"] == "aes128gcm"
        assert int(post.headers["ttl"]) > 0
        return json.loads(http_ece.decrypt(post.body, private_key=self.key, auth_secret=self.auth))


@dataclass
class Post:
    headers: dict
    body: bytes

    @property
    def vapid(self):
        """The signed token, and the server's key."""
        return self.headers["authorization"].removeprefix("vapid t=").split(", k=")


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.phones, self.hosts = {}, []

    def phone(self, host="fcm.googleapis.com"):
        path = f"/send/{len(self.phones)}"
        self.phones[path] = Phone(host, path)
        return self.phones[path]

    def sender(self, secret):
        """The product's own, but every connection that it makes comes here."""

        def connect(host):
            self.hosts.append(host)
            return HTTPConnection("127.0.0.1", self.server_port, timeout=PATIENCE)

        return WebPushSender(secret, None, connect)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone = self.server.phones[self.path]
        body = self.rfile.read(int(self.headers["content-length"]))
        phone.posts.append(Post({k.lower(): v for k, v in self.headers.items()}, body))
        phone.answers.wait(PATIENCE)
        if phone.status:  # or else it hangs up
            self.send_response(phone.status)
            self.send_header("Location", f"http://127.0.0.1:{self.server.server_port}{self.path}")
            self.end_headers()

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture(name="push")
def push_fixture():
    with PushService() as service:
        Thread(target=service.serve_forever, args=[0.02]).start()
        yield service
        for phone in service.phones.values():
            phone.answers.set()
        service.shutdown()
