import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import crownhead
from program import GAMES


def legal(env):
    return np.flatnonzero(env.last()[0]["action_mask"]).tolist()


def english(start, end):
    return 32 * (start - 1) + end - 1


# PettingZoo gives these warnings for its own board games too, but exempts them by name.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
@pytest.mark.parametrize("game", GAMES)
def test_pettingzoo_accepts_it(game):
    api_test(crownhead.env(game), num_cycles=300)
    seed_test(lambda: crownhead.env(game), num_cycles=100)


@pytest.mark.parametrize("game", GAMES)
def test_a_random_game_ends_with_its_rewards(game):
    lot = random.Random(1)
    env = crownhead.env(game)
    env.reset()
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else lot.choice(legal(env)))
    expected = {"draw": (0, 0), "black": (1, -1), "white": (-1, 1)}[env.board.result]
    assert (rewards["black"], rewards["white"]) == expected


def test_a_multi_jump_is_several_actions_of_one_agent():
    env = crownhead.env("english")
    env.reset(options={"fen": "B:W6,7,14,15,32:B2"})
    assert legal(env) == [english(2, 9), english(2, 11)]
    env.step(english(2, 11))
    assert (env.agent_selection, legal(env)) == ("black", [english(11, 18)])
    planes = env.observe("black")["observation"]
    cells = [np.argwhere(planes[:, :, plane]).tolist() for plane in [0, 4, 5]]
    assert cells == [[[2, 5]], [[2, 5]], [[1, 4]]]
    assert not env.observe("white")["action_mask"].any()
    env.step(english(11, 18))
    assert (env.agent_selection, env.board.move_stack) == ("white", ["2x11x18"])


@pytest.mark.parametrize("game", ["pyramids", "frisian", "goban"])
def test_the_actions_reach_every_legal_move_and_no_other(game):
    def moves_after(actions):
        env.reset(options={"fen": board.fen})
        for action in actions:
            env.step(action)
        if env.board.move_stack:
            return set(env.board.move_stack)
        return set().union(*(moves_after([*actions, action]) for action in legal(env)))

    lot = random.Random(2)
    env = crownhead.env(game)
    board = crownhead.Board(game)
    while board.legal_moves and len(board.move_stack) < 40:
        assert moves_after([]) == set(crownhead.Board(game, board.fen).legal_moves)
        board.push(lot.choice(board.legal_moves))


def test_a_masked_action_is_refused():
    env = crownhead.env("english", render_mode="ansi")
    env.reset()
    with pytest.raises(crownhead.IllegalMoveError, match="action 0 is not legal"):
        env.step(0)
    assert env.render() == str(crownhead.Board("english"))
