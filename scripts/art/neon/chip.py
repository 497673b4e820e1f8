"""Chiptune voices. Notes are MIDI numbers and times are in seconds."""

from collections.abc import Iterable

import numpy as np
from synth import Signal, drum, fade, mix, noise, phase, puff, times, write

from .pen import OUT

BRIGHTEST = 6000


def pulse(notes: Signal, duty: float) -> Signal:
    """A pulse wave summed from harmonics, so that it neither aliases nor pierces."""
    hertz = 440 * 2 ** ((notes - 69) / 12)
    angle = phase(hertz)
    signal = np.zeros_like(angle)
    for n in range(1, min(24, int(2 * BRIGHTEST / hertz.max())) + 1):
        strength = np.sin(n * np.pi * duty) / n / (1 + (n * hertz / BRIGHTEST) ** 4)
        signal += strength * np.cos(n * angle)
    return signal


def blip(note: float, length: float, duty: float = 0.5) -> Signal:
    """A decaying note, with vibrato if it lasts."""
    t = times(length)
    vibrato = 0.18 * np.sin(2 * np.pi * 5.5 * t) * np.clip(4 * t - 0.8, 0, 1)
    return fade(
        pulse(note + vibrato, duty) * np.exp(-1.6 * t / length), 0.003, length / 3
    )


def sweep(start: float, end: float, length: float, duty: float = 0.5) -> Signal:
    notes = start + (end - start) * times(length) / length
    return fade(pulse(notes, duty), 0.003, length * 0.7)


def run(notes: Iterable[int], step: float, ring: float, duty: float = 0.5) -> Signal:
    return mix(*((step * i, blip(note, ring, duty)) for i, note in enumerate(notes)))


def crunch(decay: float, hold: int) -> Signal:
    """Sample-and-hold noise: the longer the hold, in samples, the deeper."""
    t = times(decay * 5)
    steps = np.repeat(np.sign(noise(decay * 5, 100, 9000))[::hold], hold)[: len(t)]
    softened = np.convolve(steps, np.hanning(11) / 5, "same")
    return fade(softened * np.exp(-t / decay), 0.002, decay)


def kick() -> Signal:
    return drum(58, 0.06)


def snare() -> Signal:
    return mix((0, puff(0.05, 900, 5000)), (0, 0.4 * drum(180, 0.03)))


def echo(signal: Signal, delay: float = 0.11) -> Signal:
    return mix((0, signal), (delay, 0.28 * signal), (2 * delay, 0.08 * signal))


def record(name: str, signal: Signal, level: float, quality: int = 1) -> None:
    folder = OUT / "sounds"
    folder.mkdir(parents=True, exist_ok=True)
    write(str(folder / name), signal, level, quality)
