"""Tokens, passwords, credential files and TLS, with no secret in any log or run folder."""

import asyncio
import base64
import binascii
import contextlib
import json
import socket
import ssl
import subprocess

import pytest
from nacl.signing import SigningKey

from nats_rig import TIMEOUT_SECONDS, Rig

SECRET = "s3cret-Word"
# This is no loopback address, yet on Linux it leads to the test's own server on 127.0.0.1.
NOT_LOOPBACK = "0.0.0.0"


def test_a_token(rig):
    rig.server("--auth", SECRET)
    in_url = rig.url.replace("//", f"//{SECRET}-not@")
    for wrong in [
        rig.trainer(),
        rig.trainer(NATS_TOKEN=f"{SECRET}-not"),
        rig.worker("one", NATS_TOKEN=f"{SECRET}-not"),
        rig.worker("one", url=in_url),
    ]:
        assert f"the server at {rig.url} refused the login" in wrong.ends(2)
    assert not rig.out.exists()

    trainer = rig.trainer(url=in_url.replace("-not", ""))
    trainer.says("Waiting for a worker")
    rig.worker("one", NATS_TOKEN=f"{SECRET}\r\n").ends()
    trainer.ends()
    rig.assert_kept_secret(SECRET)


def test_a_user_and_password(rig):
    password = f"{SECRET}/@#"
    rig.server("--user", "ann", "--pass", password)
    url = rig.url.replace("//", f"//ann:{password}@")
    rig.worker("one", NATS_USER="ann", NATS_PASSWORD=password)
    rig.trainer(url=url).ends()

    rig.worker("two", url=f"{url}x").ends(2)
    for misplaced in (["worker", url], ["train", url], ["worker", "--run", url]):
        assert "after --nats" in rig.start([rig.crownhead, *misplaced]).ends(2)
    rig.start([rig.crownhead, "worker", "--help"], NATS_URL=url).ends()
    rig.assert_kept_secret(SECRET)


class Identity:
    """An operator, account or user, with its keys as NATS writes them."""

    def __init__(self, letter, number):
        self.key = SigningKey(bytes([number]) * 32)
        kind = (ord(letter) - ord("A")) << 3
        self.public = self.written(bytes([kind]) + bytes(self.key.verify_key))
        self.seed = self.written(bytes([18 << 3 | kind >> 5, (kind & 31) << 3]) + bytes(self.key))

    @staticmethod
    def written(key):
        checked = key + binascii.crc_hqx(key, 0).to_bytes(2, "little")
        return base64.b32encode(checked).decode().rstrip("=")

    def sign(self, other, **claims):
        def part(data):
            return base64.urlsafe_b64encode(data).rstrip(b"=")

        head = {"typ": "JWT", "alg": "ed25519-nkey"}
        body = {"iat": 1, "iss": self.public, "sub": other.public, "nats": claims | {"version": 2}}
        signed = b".".join(part(json.dumps(each).encode()) for each in (head, body))
        return (signed + b"." + part(self.key.sign(signed).signature)).decode()


def test_a_credentials_file(rig):
    operator, system, account, user, other = map(Identity, "OAAUU", range(5))
    unlimited = dict.fromkeys(["subs", "data", "payload"], -1)
    limits = unlimited | dict.fromkeys(["conn", "mem_storage", "streams", "consumer"], -1)
    rig.server(
        config=f"""
        operator: "{operator.sign(operator, type="operator")}"
        system_account: {system.public}
        resolver: MEMORY
        resolver_preload: {{
            {system.public}: "{operator.sign(system, type="account")}"
            {account.public}: "{operator.sign(account, type="account", limits=limits)}"
        }}"""
    )
    jwt = account.sign(user, type="user", **unlimited)

    def file(name, seed, **how):
        blocks = [("NATS USER JWT", jwt), ("USER NKEY SEED", seed)]
        text = "\n\n".join(f"-----BEGIN {a}-----\n{b}\n------END {a}------" for a, b in blocks)
        (rig.folder / name).write_text(text, **how)
        return str(rig.folder / name)

    stolen, cut = file("stolen.creds", other.seed), file("cut.creds", user.seed[:-1])
    assert "refused the login" in rig.worker("one", "--nats-creds", stolen).ends(2)
    assert "cut.creds: it is no NATS credentials" in rig.worker("one", "--nats-creds", cut).ends(2)
    assert "none.creds" in rig.worker("one", "--nats-creds", rig.folder / "none.creds").ends(2)

    rig.worker(
        "one", NATS_CREDS=file("windows.creds", user.seed, encoding="utf-16", newline="\r\n")
    )
    rig.trainer("--nats-creds", file("user.creds", user.seed)).ends()
    rig.assert_kept_secret(user.seed[:-1], other.seed, jwt)


def certificate(folder, name, authority=None):
    files = folder / f"{name}.pem", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-noenc", "-subj", f"/CN={name}", "-out", files[0], "-keyout", files[1]]
    if authority:
        command += ["-CA", authority[0], "-CAkey", authority[1]]
        command += [
            "-addext",
            f"subjectAltName=IP:127.0.0.1,IP:{NOT_LOOPBACK}",
            "-addext",
            "basicConstraints=CA:FALSE",
        ]
    subprocess.run(command, check=True, capture_output=True)
    return files


def test_tls_with_certificates_on_both_sides(rig):
    authority, stranger = certificate(rig.folder, "ca"), certificate(rig.folder, "stranger")
    server, client = (certificate(rig.folder, name, authority) for name in ("server", "client"))
    url = rig.url.replace("nats:", "tls:")
    trust, show = ["--nats-ca", authority[0]], ["--nats-cert", client[0], "--nats-key", client[1]]

    plain = rig.server()
    assert "TLS" in rig.worker("one", *trust, url=url).ends(2)
    plain.kill()

    rig.server(
        "--tlsverify", "--tlscert", server[0], "--tlskey", server[1], "--tlscacert", trust[1]
    )
    for wrong in (show, ["--nats-ca", stranger[0], *show]):
        assert f"TLS with the server at {url} failed" in rig.worker("one", *wrong, url=url).ends(2)
    assert "--nats-cert" in rig.worker("one", *trust, url=url).ends(2)
    assert "holds no certificate" in rig.worker("one", "--nats-ca", client[1], url=url).ends(2)
    marked = rig.folder / "marked.pem"
    marked.write_text(authority[0].read_text(), encoding="utf-8-sig")
    assert "byte-order mark" in rig.worker("one", "--nats-ca", marked, url=url).ends(2)

    files = {"NATS_CA": authority[0], "NATS_CERT": client[0], "NATS_KEY": client[1]}
    rig.worker("one", url=url, **files)
    rig.trainer(*trust, *show, url=url).ends()
    rig.assert_kept_secret(client[1].read_text().splitlines()[1])


async def pass_on(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()


def test_a_server_that_shakes_hands_first(rig):
    """Debian's server is too old for `handshake_first`, so TLS ends in front of it."""
    authority, stranger = certificate(rig.folder, "ca"), certificate(rig.folder, "stranger")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(rig.folder, "server", authority))
    rig.server()

    async def relay(reader, writer):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", rig.port)
        await asyncio.gather(pass_on(reader, to_server), pass_on(from_server, writer))

    def train(url):
        refused = rig.worker("one", "--nats-ca", stranger[0], url=url)
        worker = rig.worker("two", "--nats-ca", authority[0], url=url)
        rig.trainer("--nats-ca", authority[0], url=url).ends()
        worker.ends()
        assert f"TLS with the server at {url} failed" in refused.ends(2)

    async def serve():
        tls = {"ssl": context, "ssl_handshake_timeout": 2}
        async with await asyncio.start_server(relay, "127.0.0.1", 0, **tls) as front:
            await asyncio.to_thread(train, f"tls://127.0.0.1:{front.sockets[0].getsockname()[1]}")

    asyncio.run(serve())


def test_no_login_goes_unencrypted_beyond_loopback_unless_asked(rig: Rig) -> None:
    server = rig.server("--auth", SECRET, "--trace")
    url = f"nats://{NOT_LOOPBACK}:{rig.port}"
    for refused in [
        rig.trainer(url=url, NATS_TOKEN=SECRET),
        rig.worker("one", url=url, NATS_TOKEN=SECRET),
        rig.worker("one", url=url, NATS_USER="ann", NATS_PASSWORD=SECRET),
        rig.worker("one", url=url.replace("//", f"//{SECRET}@")),
    ]:
        assert f"the server at {url} has no TLS, so the login was not sent" in refused.ends(2)
        assert "--nats-unencrypted" in refused.output
    assert "CONNECT" not in server.output
    assert not rig.out.exists()

    rig.worker("one", "--nats-unencrypted", url=url, NATS_TOKEN=SECRET)
    rig.trainer("--nats-unencrypted", url=url, NATS_TOKEN=SECRET, budget=20).ends()
    assert "CONNECT" in server.output
    rig.assert_kept_secret(SECRET)


def test_a_login_beyond_loopback_takes_the_tls_that_its_server_has(rig: Rig) -> None:
    authority = certificate(rig.folder, "ca")
    files = certificate(rig.folder, "server", authority)
    rig.server("--auth", SECRET, "--tls", "--tlscert", files[0], "--tlskey", files[1])
    url = f"nats://{NOT_LOOPBACK}:{rig.port}"
    untrusting = rig.worker("one", url=url, NATS_TOKEN=SECRET)
    assert f"TLS with the server at {url} failed" in untrusting.ends(2)
    trusting = rig.worker("one", url=url, NATS_TOKEN=SECRET, SSL_CERT_FILE=authority[0])
    trusting.says("waiting for the trainer")


def test_a_login_does_not_follow_a_local_server_to_others_that_it_names(rig: Rig) -> None:
    with (
        socket.create_server(("127.0.0.1", rig.port)) as local,
        socket.create_server(("127.0.0.1", 0)) as other,
    ):
        info = {"connect_urls": [f"{NOT_LOOPBACK}:{other.getsockname()[1]}"], "max_payload": 4096}
        local.settimeout(TIMEOUT_SECONDS)
        rig.worker("one", NATS_TOKEN=SECRET)
        # Each time that it is cut off, the worker chooses among the servers that it knows.
        for _ in range(12):
            with local.accept()[0] as connection, connection.makefile(errors="replace") as lines:
                connection.sendall(f"INFO {json.dumps(info)}\r\n".encode())
                assert SECRET in lines.readline()
                assert lines.readline() == "PING\n"
                connection.sendall(b"PONG\r\n")
                lines.readline()
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
