"""Bots that behave, and bots that misbehave in one way each."""

import os
import random
import sys
import time


class First:
    def choose(self, view):
        return next(iter(view.legal_moves()))


class Dice:
    """Uses the global generator and the order of a set, as quickly written bots do."""

    def choose(self, view):
        return random.choice(list({str(move) for move in view.legal_moves()}))


class Chatty(First):
    def choose(self, view):
        print("thinking \x1b[2J")
        return super().choose(view)


class Sleepy(First):
    def choose(self, view):
        time.sleep(0.004)
        return super().choose(view)


class Budgeted(First):
    def __init__(self, seed, effort):
        raise ValueError(f"seed is {type(seed).__name__}, effort is {effort}")


class OneSeat(First):
    """Fails if its process is shown two seats' cards in one game."""

    seat = None

    def __init__(self):
        OneSeat.seat = None

    def choose(self, view):
        assert OneSeat.seat in (None, view.seat)
        OneSeat.seat = view.seat
        return super().choose(view)


class CrashesInSeatOne(First):
    def choose(self, view):
        return super().choose(view) if view.seat == 0 else 1 / 0


class Hangs:
    def choose(self, view):
        while True:
            time.sleep(60)


class Exits:
    def choose(self, view):
        sys.exit(3)


class Dies:
    def choose(self, view):
        os._exit(7)


class Reads:
    def choose(self, view):
        return input()


class Cheats:
    def choose(self, view):
        return f"{next(iter(view.unseen))} trails"


class Mumbles:
    def choose(self, view):
        return "pass \x1b[31m\ud800"


class ReturnsNothing:
    def choose(self, view):
        pass


class CountsOnPartner(First):
    def choose(self, view):
        return next(iter(view.partner_moves()), None) or super().choose(view)
