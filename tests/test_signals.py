"""SIGTERM and SIGHUP end a command, but only after its `finally` and `with` blocks have run."""

import signal
import subprocess
import sys

import pytest

PROGRAM = """
import signal, sys
from stonecli.signals import unwinding_on_signals

number = int(sys.argv[1])
signal.signal(number, getattr(signal, sys.argv[2]))
with unwinding_on_signals():
    try:
        signal.raise_signal(number)
        print("went on", flush=True)
    finally:
        signal.raise_signal(number)
        print("cleaned up", flush=True)
"""

IN_A_FINALISER = """
import signal, sys, time
from stonecli.signals import unwinding_on_signals

number = int(sys.argv[1])
signal.signal(number, getattr(signal, sys.argv[2]))

class Signalling:
    def __del__(self):
        signal.raise_signal(number)

with unwinding_on_signals():
    try:
        Signalling()
        time.sleep(30)
        print("went on", flush=True)
    except KeyboardInterrupt:
        print("interrupted", flush=True)
    finally:
        print("cleaned up", flush=True)
"""

BEFORE_THE_WITH = """
import signal
from stonecli.signals import unwinding_on_signals

def draft():
    try:
        yield
    finally:
        print("cleaned up", flush=True)

def enter(generator):
    next(generator)
    signal.raise_signal(signal.SIGTERM)

with unwinding_on_signals():
    enter(draft())
"""


def outcome(number, handler, program=PROGRAM):
    command = [sys.executable, "-c", program, str(int(number)), handler]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_second_signal_does_not_spoil_the_cleanup(number):
    assert outcome(number, "SIG_DFL") == (-number, "cleaned up\n")


def test_nohup_is_respected():
    assert outcome(signal.SIGHUP, "SIG_IGN") == (0, "went on\ncleaned up\n")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_during_a_finaliser_is_not_lost(number):
    assert outcome(number, "SIG_DFL", IN_A_FINALISER) == (-number, "cleaned up\n")


def test_nor_is_ctrl_c():
    found = outcome(signal.SIGINT, "default_int_handler", IN_A_FINALISER)
    assert found == (0, "interrupted\ncleaned up\n")


def test_nor_is_one_that_comes_while_a_class_is_made():
    program = IN_A_FINALISER.replace("__del__(self)", "__set_name__(self, *_)")
    program = program.replace("Signalling()", "class Made: field = Signalling()")
    assert outcome(signal.SIGTERM, "SIG_DFL", program) == (-signal.SIGTERM, "cleaned up\n")


def test_a_generator_that_was_only_just_started_cleans_up():
    found = outcome(signal.SIGTERM, "SIG_DFL", BEFORE_THE_WITH)
    assert found == (-signal.SIGTERM, "cleaned up\n")
