"""Training over a real nats-server, while workers, the server and the trainer come and go."""

import re
import signal
import time

from nats_rig import RUN, until

# These jobs last long enough for a worker to be caught in the middle of one.
SLOW_JOBS = ["--set=search.simulations=400", "--set=selfplay.job_games=32"]


def test_a_run_through_every_mishap_ends_with_a_local_runs_weights(rig):
    run = {"game": "english", "budget": 900}
    server = rig.server()
    trainer = rig.trainer(**run)
    trainer.says(f"Waiting for a worker. Start one with: crownhead worker --nats {rig.url}")
    doomed, steady = rig.worker("doomed"), rig.worker("steady", threads=2)
    trainer.says("Worker doomed has joined")
    rig.await_rounds(4)
    doomed.kill()
    rig.await_rounds(4)

    late = rig.worker("late")
    trainer.says("Worker late has joined")
    rig.await_rounds(4)

    server.kill()
    trainer.says("lost the server")
    rig.server()
    rig.await_rounds(6)

    trainer.kill()
    assert rig.rounds()[-1]["games"] < run["budget"], "the run was over too soon"
    output = rig.trainer(**run).ends()
    assert "Resuming" in output
    for name, worker in [("steady", steady), ("late", late)]:
        assert re.search(rf"{name} .* [\d,.]+ games/s", output), output
        assert re.search(r"The run is over. This worker played [1-9]", worker.ends())
    rig.assert_same_as_local(**run)


def test_a_dead_workers_job_is_played_elsewhere_within_15_seconds(rig):
    rig.server()
    trainer = rig.trainer(*SLOW_JOBS, game="english", budget=32)
    doomed = rig.worker("doomed")
    until(rig.jobs_in_play, lambda: "the job to be taken")
    doomed.kill()
    killed = time.monotonic()
    assert not rig.rounds(), "the job was over too soon"
    heir = rig.worker("heir")
    until(lambda: time.monotonic() - killed > 15 or rig.rounds(), lambda: "the round")
    assert rig.rounds(), trainer.output
    assert "played 32 games" in heir.ends()
    trainer.ends()


def test_a_worker_that_is_stopped_hands_its_job_back(rig):
    rig.server()
    trainer = rig.trainer(*SLOW_JOBS, game="english", budget=32)
    leaver = rig.worker("leaver")
    until(rig.jobs_in_play, lambda: "the job to be taken")
    assert "played 0 games" in leaver.interrupt()
    trainer.says("Worker leaver has left")
    assert "played 32 games" in rig.worker("heir").ends()


def test_ctrl_c_saves_and_exits_while_the_server_is_down_or_hangs(rig):
    for mishap in (signal.SIGKILL, signal.SIGSTOP):
        server = rig.server()
        trainer, worker = rig.trainer(budget=10**9), rig.worker("one")
        rig.await_rounds(3)
        server.process.send_signal(mishap)
        time.sleep(0.7)
        assert "Stopped and saved" in trainer.interrupt()
        assert (rig.out / f"state/round-{rig.rounds()[-1]['round']:06}.state").exists()
        worker.interrupt()
        server.kill()


def test_the_servers_storage_is_bounded_and_cleared(rig):
    rig.server()
    trainer = rig.trainer("--set=run.round_samples=100", budget=10**9)
    rig.worker("one", threads=16)
    rig.await_rounds(2)
    model = (rig.out / "model.safetensors").stat().st_size
    for _ in range(20):
        rig.await_rounds(10)
        held = rig.storage()
        # Two models, and one more on its way in.
        assert 0 < held["memory"] + held["storage"] < 3.1 * model
        assert held["messages"] < 30
    assert re.search(r"A round has \d+ jobs for 16 threads", trainer.interrupt())
    assert [rig.storage()[key] for key in ("streams", "consumers", "bytes")] == [0, 0, 0]


def test_a_variant_trains_with_messages_larger_than_the_server_takes(rig):
    config = rig.folder / "six.toml"
    config.write_text('[rules]\nbase = "english"\nname = "six"\nsize = 6\n')
    run, large_jobs = {"game": config, "budget": 200}, "--set=selfplay.job_games=100"
    rig.server(config="max_payload: 4096")
    rig.worker("one")
    rig.trainer(large_jobs, **run).ends()
    rig.assert_same_as_local(large_jobs, **run)


def test_a_resnet_trains_as_it_does_locally(rig):
    settings = ["network.kind=resnet", "network.blocks=1", "network.channels=16"]
    options = [f"--set={setting}" for setting in [*settings, "search.simulations=4"]]
    rig.server()
    rig.worker("one", threads=2)
    rig.trainer(*options, budget=150).ends()
    rig.assert_same_as_local(*options, budget=150)


def test_waiting_for_a_worker_spends_no_time(rig):
    rig.server()
    trainer = rig.trainer(budget="1s")
    trainer.says("Waiting for a worker")
    time.sleep(2)
    rig.worker("one")
    trainer.ends()
    assert rig.rounds()[0]["seconds"] < 1


def test_a_worker_can_stay_for_the_run_to_be_extended(rig):
    rig.server()
    worker = rig.worker("one", "--stay")
    worker.says("waiting for the trainer")
    rig.trainer(budget=100).ends()
    rig.trainer(budget=200).ends()
    assert "played 200 games" in worker.interrupt()


def test_a_second_trainer_of_the_same_name_is_refused(rig):
    rig.server()
    first = rig.trainer()
    first.says("Waiting for a worker")
    assert f"another trainer has the run {RUN}" in rig.trainer(out=rig.folder / "second").ends(2)
    assert not (rig.folder / "second").exists()
    rig.worker("one")
    first.ends()


def test_a_missing_server_or_one_without_jetstream_is_named(rig):
    for lonely in [rig.trainer(), rig.worker("one")]:
        assert f"cannot reach a NATS server at {rig.url}" in lonely.ends(1)
    rig.server(jetstream=False)
    assert "nats-server -js" in rig.trainer().ends(2)
    assert not rig.out.exists()


def test_a_server_with_tight_limits_serves_a_run(rig):
    account = "{ jetstream { max_consumers: 1 }, users: [{ user: ann, password: word }] }"
    limits = "jetstream { limits { max_ack_pending: 10000 } }"
    rig.server(config=f"{limits}\naccounts {{ ours: {account} }}")
    login = {"NATS_USER": "ann", "NATS_PASSWORD": "word"}
    workers = [rig.worker(name, **login) for name in ("one", "two")]
    rig.trainer(**login).ends()
    assert not any("warning" in worker.output for worker in workers)
    rig.assert_same_as_local()
