"""The quick start of docs/scaling.md works as printed, and shows its key to nobody.

Two home folders stand for the two machines, and the server listens on loopback alone.
"""

import json
import re
import socket
import stat
from pathlib import Path

from nats_rig import Process, Rig
from pages import blocks, examples, lines
from shrink import shrunk

PAGE = "docs/scaling.md"


def test_the_quick_start_trains_and_keeps_its_key(rig: Rig, tmp_path: Path) -> None:
    big, small = tmp_path / "big", tmp_path / "small"

    def on_loopback(command: str) -> str:
        command = re.sub(r"^scp (\S+) big:", rf"cp \1 {big}/", command)
        command = re.sub(r"^(\S+nats-server .*) &$", r"exec \1 -a 127.0.0.1", command)
        command = re.sub(r"\bbig\b(?!/)", "localhost", command).replace("4333", str(rig.port))
        return f"exec {shrunk(command)}" if command.startswith("crownhead ") else command

    def start(home: Path, *commands: str) -> Process:
        checkout = home / "crownhead"
        checkout.mkdir(parents=True, exist_ok=True)
        path = f"PATH={Path(rig.crownhead).parent}:$PATH"
        script = ["umask 022", path, f"cd {checkout}", *map(on_loopback, commands)]
        return rig.start(["bash", "-ec", "\n".join(script)], HOME=home, TMPDIR=tmp_path)

    set_up, on_big, on_small = map(lines, blocks(PAGE, "sh"))
    assert [it.command for it in examples(PAGE)] == set_up + on_big + on_small
    assert set_up[0].startswith("sudo apt install ")
    start(big, *set_up[1:]).ends()
    variables, serve, train = on_big
    server = start(big, variables, serve)
    server.says("Server is ready")
    trainer = start(big, variables, train)
    trainer.says("Waiting for a worker")

    # The server's greeting is all that is not encrypted, and a machine without the key stays out.
    with socket.create_connection(("127.0.0.1", rig.port)) as stranger:
        assert json.loads(stranger.makefile().readline().removeprefix("INFO"))["tls_required"]
    keyless = start(big, variables, "unset NATS_CERT NATS_KEY", on_small[-1])
    assert "--nats-cert" in keyless.ends(2)

    shown_by_ps = [Path(f"/proc/{it.process.pid}/cmdline").read_bytes() for it in (server, trainer)]
    assert re.search(r"This worker played [1-9]", start(small, *on_small).ends())
    trainer.ends()

    secret = (big / ".crownhead-nats/key.pem").read_bytes().splitlines()[10]
    assert all(words and secret not in words for words in shown_by_ps)
    holders = [it for it in tmp_path.rglob("*") if it.is_file() and secret in it.read_bytes()]
    assert sorted(holders) == [home / ".crownhead-nats/key.pem" for home in (big, small)]
    assert [stat.S_IMODE(it.stat().st_mode) for it in holders] == [0o600, 0o600]
    # Git ignores `runs`, and the checkouts get nothing else.
    assert [it.name for home in (big, small) for it in (home / "crownhead").iterdir()] == ["runs"]
