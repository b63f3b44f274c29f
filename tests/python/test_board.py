import copy
import pickle
import random
from xml.etree import ElementTree

import pytest

import crownhead
from crownhead import Board
from program import GAMES, answer


def play_at_random(board, seed, plies=10_000):
    lot = random.Random(seed)
    while board.result is None and len(board.move_stack) < plies:
        board.push(lot.choice(board.legal_moves))
    return board


@pytest.mark.parametrize("game", GAMES)
def test_a_board_agrees_with_the_command(game):
    moves = play_at_random(Board(game), 1).move_stack
    for plies in [0, len(moves) // 2, len(moves)]:
        board = Board(game)
        for move in moves[:plies]:
            board.push(move)
        turn = answer("moves", game, *moves[:plies])
        assert board.legal_moves == [choice["move"] for choice in turn["moves"]]
        for key in ["game", "fen", "to_move", "result"]:
            assert getattr(board, key) == turn[key]


@pytest.mark.parametrize("game", GAMES)
def test_each_legal_move_is_taken_back_under_its_name(game):
    for seed in range(5):
        board = Board(game)
        lot = random.Random(seed)
        while moves := board.legal_moves:
            for move in moves:
                board.push(move)
                assert board.pop() == move
            board.push(lot.choice(moves))
        assert board.is_game_over()


def test_captures_with_the_same_ends_have_whole_names():
    assert Board("english", "B:W6,7,14,15:B2").legal_moves == ["2x9x18", "2x11x18"]
    assert Board("english", "B:W6,14:B2").legal_moves == ["2x18"]


def test_copies_and_pickles_keep_the_rules_and_the_moves(tmp_path):
    config = tmp_path / "home.toml"
    config.write_text("[rules]\nbase = 'english'\nsize = 6\ncompulsory_capture = false\n")
    boards = [play_at_random(Board(game), 2, plies=9) for game in [config, *GAMES]]
    boards.append(play_at_random(Board("frisian", "W:WK46,31:BK5,20:+0+246"), 2, plies=1))
    config.unlink()
    for board in boards:
        pickled = pickle.loads(pickle.dumps(board))
        for twin in [board.copy(), copy.copy(board), copy.deepcopy(board), pickled]:
            assert twin == board
            assert twin.legal_moves == board.legal_moves
            assert twin.pop() == board.move_stack[-1]
            assert twin != board


def test_a_stored_pickle_opens():
    stored = b"ccrownhead._native\nrestore_board\n(Venglish\nVB:W21-32:B1-12\n(V11-15\nV22-18\nltR."
    assert pickle.loads(stored).legal_moves == ["15x22"]


def test_a_third_repetition_ends_the_game():
    board = Board("english", "B:WK32:BK1")
    for move in 2 * ["1-5", "32-28", "5-1", "28-32"]:
        board.push(move)
    assert (board.result, board.legal_moves) == ("draw", [])
    with pytest.raises(crownhead.IllegalMoveError, match="the game is over"):
        board.push("1-5")


def test_a_board_draws_itself():
    board = Board("english", "B:WK29:B4")
    assert board.piece_map() == {"4": "b", "29": "W"}
    assert board.squares["29"] == (0, 0)
    assert str(board).splitlines()[::7] == ["  .   .   .   b", "W   .   .   ."]
    assert eval(repr(board)) == board
    picture = ElementTree.fromstring(board._repr_svg_())
    shapes = [shape.tag.partition("}")[2] for shape in picture]
    assert [shapes.count(shape) for shape in ["text", "circle", "path"]] == [32, 2, 1]


def test_errors_name_their_cause():
    with pytest.raises(ValueError, match="did you mean `english`"):
        Board("englsh")
    with pytest.raises(ValueError, match="33"):
        Board("english", "B:W33:B1")
    with pytest.raises(ValueError, match=r"missing\.toml"):
        Board("missing.toml")
    board = Board()
    with pytest.raises(crownhead.IllegalMoveError, match="can only play 11-15, 11-16"):
        board.push("11-18")
    with pytest.raises(IndexError, match="no move"):
        board.pop()
    assert board == Board("checkers")
