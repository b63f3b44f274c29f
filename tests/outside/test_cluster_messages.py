"""Messages that are repeated, malformed or of another version, sent by nats-py."""

import asyncio
import io
import struct
import zlib

import nats

from nats_rig import RUN

WIDTHS = {251: 2, 252: 4, 253: 8}


def seal(kind, contents, version=4):
    body = kind + struct.pack("<I", version) + contents
    return body + struct.pack("<I", zlib.crc32(body))


def number(value):
    if value < 251:
        return bytes([value])
    mark, width = next(each for each in WIDTHS.items() if value < 256 ** each[1])
    return bytes([mark]) + value.to_bytes(width, "little")


def read_number(stream):
    mark = stream.read(1)[0]
    return int.from_bytes(stream.read(WIDTHS[mark]), "little") if mark in WIDTHS else mark


def result_for(order, version=4, run=RUN, model_change=0):
    """A result whose every game is the 100th legal move, and a draw."""
    stream = io.BytesIO(order[12:])
    stream.read(read_number(stream))
    trainer, round_, job, model, _seed, games = (read_number(stream) for _ in range(6))
    game = bytes([0, 1, 99, 0, 1, 0])
    played = number(0) + number(games) + game * games + bytes(10)
    numbers = [trainer, round_, job, model ^ model_change, 7, 0, len(played), len(played)]
    part = number(len(run)) + run.encode() + b"".join(map(number, numbers)) + played
    return seal(b"CRWNPART", part, version)


def with_client(rig, work):
    async def main():
        client = await nats.connect(rig.url, allow_reconnect=False)
        try:
            await work(client)
        finally:
            await client.close()

    asyncio.run(main())


def test_faulty_results_are_set_aside_and_their_jobs_played_again(rig):
    rig.server()
    trainer = rig.trainer()
    trainer.says("Waiting for a worker")

    async def work(client):
        jobs = await client.jetstream().pull_subscribe_bind("workers", f"crownhead-jobs-{RUN}")
        for job in await jobs.fetch(2):
            sound = result_for(job.data)
            faulty = [{"version": 1}, {"run": "other"}, {"model_change": 1}]
            results = [b"", b"noise", sound[:-1], sound]
            for result in results + [result_for(job.data, **fault) for fault in faulty]:
                await client.publish(f"crownhead.{RUN}.results", result)
            await job.ack_sync()

    with_client(rig, work)
    rig.worker("honest")
    output = trainer.ends()
    for reason in [
        "set aside a result: it is malformed (not Crownhead's kind of message)",
        "checksum does not match",
        "ply 1 does not fit its position",
        "it has format 1, and this Crownhead has format 4",
        "another run",
        "another model",
        "(14 so far)",
    ]:
        assert reason in output
    rig.assert_same_as_local()


def test_a_job_that_a_stuck_worker_holds_is_played_elsewhere(rig):
    rig.server()
    trainer = rig.trainer()
    trainer.says("Waiting for a worker")

    async def work(client):
        jobs = await client.jetstream().pull_subscribe_bind("workers", f"crownhead-jobs-{RUN}")
        (job,) = await jobs.fetch(1)
        rig.worker("sound")
        for _ in range(150):
            if trainer.process.poll() is None:
                await job.in_progress()
                await asyncio.sleep(0.2)

    with_client(rig, work)
    assert "a worker may be stuck" in trainer.ends(seconds=0)
    rig.assert_same_as_local()


def test_repeated_results_are_harmless(rig):
    rig.server()
    seen = []

    async def work(client):
        async def repeat(message):
            if message.data not in seen:
                seen.append(message.data)
                for result in (message.data, seen[0]):
                    await client.publish(message.subject, result)

        await client.subscribe(f"crownhead.{RUN}.results", cb=repeat)
        await client.flush()
        rig.worker("one")
        assert "set aside" not in await asyncio.to_thread(rig.trainer(budget=2000).ends)

    with_client(rig, work)
    assert len(seen) >= 2000 / 8
    rig.assert_same_as_local(budget=2000)


def test_a_worker_of_another_format_is_named_and_the_run_goes_on(rig):
    rig.server()
    trainer = rig.trainer()
    trainer.says("Waiting for a worker")

    async def work(client):
        for _ in range(3):
            await client.publish(f"crownhead.{RUN}.greetings", seal(b"CRWNGRET", b"old", 1))
        await client.flush()

    with_client(rig, work)
    warning = "a worker cannot join: it has format 1, and this Crownhead has format 4"
    trainer.says(warning)
    rig.worker("one")
    assert trainer.ends().count(warning) == 1


def keep_sending(rig, worker, topic, message):
    """Sends what `message` makes of the worker's greeting, until the worker ends."""

    async def work(client):
        greetings = await client.subscribe(f"crownhead.{RUN}.greetings")
        greeting = await greetings.next_msg(timeout=30)
        for _ in range(300):
            if worker.process.poll() is None:
                await client.publish(f"crownhead.{RUN}.{topic}", message(greeting.data))
                await asyncio.sleep(0.1)

    with_client(rig, work)


def test_a_worker_leaves_a_trainer_of_another_format(rig):
    rig.server()
    worker = rig.worker("one")
    keep_sending(rig, worker, "bulletins", lambda _: seal(b"CRWNBULL", b"old", 1))
    assert "have format 1, and this worker's have format 4" in worker.ends(2)


def test_a_worker_whose_games_are_set_aside_gives_up(rig):
    def refusal(greeting):
        worker = read_number(io.BytesIO(greeting[12:]))
        return seal(b"CRWNREFU", number(worker) + number(7) + b"illegal")

    rig.server()
    worker = rig.worker("one")
    keep_sending(rig, worker, "refusals", refusal)
    assert worker.ends(1).count("set this worker's games aside: illegal") == 3
