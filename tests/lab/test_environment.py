import subprocess
import sys
from itertools import accumulate

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

import whist_lab
from tests.lab.positions import RULES, after, games, replayed
from whist_lab import IllegalMoveError, normal, observe, sample
from whist_lab.observation import PARTS
from whist_protocol import Rules

AGENTS = {seat: f"player_{number}" for number, seat in enumerate("NESW")}


def at(game):
    env = whist_lab.env()
    env.reset(options={"game": game})
    return env


def seen(game, seat):
    return {name: bits.tolist() for name, bits in at(game).observe(AGENTS[seat]).items()}


# It warns so of any observation with a mask, unless the game is one of PettingZoo's own.
@pytest.mark.filterwarnings("error", "ignore:Observation (is not a NumPy|space for each agent)")
@pytest.mark.parametrize("rules", RULES)
def test_it_passes_pettingzoos_own_tests(rules):
    api_test(whist_lab.env(rules=rules), num_cycles=100)
    seed_test(lambda: whist_lab.env(rules=rules), num_cycles=100)


@settings(max_examples=40)
@given(games(), st.sampled_from("NESW"))
def test_an_observation_is_the_same_however_the_hidden_cards_lie(game, seat):
    # Played from the deal, so that the other game owes nothing to this one's view.
    for drawn in sample(game.view(seat), 2, seed=1):
        other = replayed(drawn.layout, game)
        assert seen(other, seat) == seen(game, seat)
        assert at(other).infos == at(game).infos
        for holder in "NESW":
            if other.hands[holder] != game.hands[holder]:
                assert seen(other, holder) != seen(game, holder)


@settings(max_examples=40)
@given(games(), st.sampled_from("NESW"))
def test_each_part_of_an_observation_says_what_it_should(game, seat):
    env, view = at(game), game.view(seat)
    observation = env.observe(AGENTS[seat])
    pieces = np.split(observation["observation"], list(accumulate(PARTS.values()))[:-1])
    on = {name: set(np.flatnonzero(bits)) for name, bits in zip(PARTS, pieces, strict=True)}
    number, place = env.cards.index, ("NESW" * 2)["NESW".index(seat) :].index
    tricks = [game.tricks[side] for side in (("NS", "EW") if seat in "NS" else ("EW", "NS"))]
    leads = [play.card[1] for play in game.played[::4] for _ in range(4)]
    assert on == {
        "hand": set(map(number, view.hand)),
        "played": {52 * place(play.seat) + number(play.card) for play in game.played},
        "trick": {number(play.card) for play in view.trick},
        "turn_up": {number(view.deal.turn_up)} if view.deal.turn_up else set(),
        "trump": {["S", "H", "D", "C", "NT"].index(game.trump)},
        "dealer": {place(view.deal.dealer)},
        "turn": {place(game.turn)},
        "voids": {
            4 * place(play.seat) + "SHDC".index(led)
            for play, led in zip(game.played, leads, strict=False)
            if play.card[1] != led
        },
        "tricks": {tricks[0], 14 + tricks[1]},
    }
    assert set(np.flatnonzero(observation["action_mask"])) == set(map(number, view.legal))


def test_the_last_card_pays_each_side_its_tricks_above_even():
    env, paid = at(after(40)), {}
    for agent in env.agent_iter():
        observation, reward, over, _, _ = env.last()
        paid[agent] = reward
        assert over or not reward
        env.step(None if over else observation["action_mask"].argmax())
    edge = env.game.tricks["NS"] - 6.5
    assert paid == dict(zip(AGENTS.values(), [edge, -edge] * 2, strict=True))
    with pytest.raises(IllegalMoveError, match="reset"):
        env.step(0)


def test_an_illegal_action_changes_nothing():
    env = at(game := after(1))
    for action in (env.last()[0]["action_mask"].argmin(), -1, 52, None):
        with pytest.raises(IllegalMoveError):
            env.step(action)
    assert env.game.view() == game.view()


def test_a_rotation_moves_on_at_each_reset_and_a_seed_restarts_it():
    env, trumps = whist_lab.env(rules=Rules("tricks", trumps=("H", "NT"))), []
    for seed in (1, None, None, 1):
        env.reset(seed)
        trumps.append(env.game.trump)
    assert trumps == ["H", "NT", "H", "H"]


def test_only_the_environment_needs_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; from whist_lab import *; print(Game(1))"
    done = subprocess.run([sys.executable, "-c", f"{code}; env()"], capture_output=True, text=True)
    assert "Trumps" in done.stdout
    assert "needs the extra `lab`" in done.stderr


def test_a_view_gives_the_observation_that_the_environment_kept_up_with():
    env, rng = whist_lab.env(), np.random.default_rng(1)
    env.reset(seed=1)
    for _ in range(52):
        seat = rng.choice(list(AGENTS))
        np.testing.assert_equal(env.observe(AGENTS[seat]), observe(env.game.view(seat)))
        env.step(rng.choice(env.last()[0]["action_mask"].nonzero()[0]))
    with pytest.raises(ValueError, match="seat's view"):
        observe(env.game.view())


def test_the_state_is_norths_observation_and_the_other_hands():
    env = at(game := after(9))
    state = env.state()
    assert env.state_space.contains(state)
    assert state[:-156].tolist() == seen(game, "N")["observation"]
    held = [[env.cards[n] for n in np.flatnonzero(row)] for row in state[-156:].reshape(3, 52)]
    assert held == [game.hands[seat] for seat in "ESW"]


@pytest.mark.filterwarnings("error")
def test_the_single_agent_environment_passes_gymnasiums_own_check():
    check_env(whist_lab.gym_env(partner="easy", opponents="hard"), skip_render_check=True)


def test_the_single_agent_plays_souths_thirteen_cards_against_the_levels_asked_for():
    def episode(env, seed):
        env.reset(seed=seed)
        steps = []
        for _ in range(13):
            action = env.cards.index(normal(env.game.view()))
            assert env.game.turn == "S"
            assert env.action_masks()[action]
            steps.append(env.step(action)[1:3])
        assert steps == [(0, False)] * 12 + [(env.game.tricks["NS"] - 6.5, True)]
        return steps[-1][0]

    good, bad = whist_lab.gym_env(opponents="easy"), whist_lab.gym_env(partner="easy")
    assert sum(episode(good, seed) - episode(bad, seed) for seed in range(20)) > 10
    with pytest.raises(ValueError, match="reset"):
        good.step(0)
    with pytest.raises(ValueError, match="grandmaster"):
        whist_lab.gym_env(opponents="grandmaster")


def test_the_single_agents_illegal_card_ends_the_episode_as_badly_as_can_be():
    env = whist_lab.gym_env()
    observation, _ = env.reset(seed=1)
    assert env.step(observation["action_mask"].argmin())[1:] == (
        -6.5,
        True,
        False,
        {"illegal": True},
    )
