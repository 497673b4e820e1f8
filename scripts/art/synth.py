"""Instruments and mixing, shared by sounds.py and music.py. Times are in seconds."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 44_100
OUT = Path(__file__).resolve().parents[2] / "assets" / "sounds"
RANDOM = np.random.default_rng(1)


def times(length: float) -> Signal:
    return np.arange(round(length * RATE), dtype=np.float64) / RATE


def pitch(degree: int) -> float:
    """The frequency of a step of the D major pentatonic scale; 0 is D4."""
    octave, step = divmod(degree, 5)
    return float(293.66 * 2 ** (octave + (0, 2, 4, 7, 9)[step] / 12))


def fade(signal: Signal, attack: float = 0.002, release: float = 0.02) -> Signal:
    """Start and end at zero, so that nothing clicks."""
    t = times(len(signal) / RATE)
    ramp = np.minimum(t / attack, 1) * np.minimum(t[::-1] / release, 1)
    return np.asarray(signal * np.sin(ramp * np.pi / 2) ** 2)


def phase(frequency: Signal) -> Signal:
    return np.asarray(2 * np.pi * np.cumsum(frequency) / RATE)


def band(signal: Signal, low: float, high: float) -> Signal:
    """Band-pass with gentle slopes, treating the signal as periodic."""
    hertz = np.maximum(np.fft.rfftfreq(len(signal), 1 / RATE), 1e-3)
    gain = ((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 6)) ** -0.5
    return np.fft.irfft(np.fft.rfft(signal) * gain, len(signal))


def noise(length: float, low: float, high: float) -> Signal:
    signal = band(RANDOM.standard_normal(round(length * RATE)), low, high)
    return np.asarray(signal / (3 * signal.std()))


def puff(decay: float, low: float, high: float, attack: float = 0.002) -> Signal:
    """A burst of noise: paper, air or rumble, by its band."""
    length = decay * 7
    envelope = np.exp(-times(length) / decay)
    return fade(noise(length, low, high) * envelope, attack, decay)


def struck(hertz: float, decay: float, modes: dict[float, float]) -> Signal:
    """A struck body; `modes` maps frequency ratios to their strengths."""
    t = times(decay * 6)
    signal = np.zeros_like(t)
    for ratio, strength in modes.items():
        envelope = np.exp(-t * ratio**0.7 / decay)
        signal += strength * envelope * np.sin(2 * np.pi * hertz * ratio * t)
    return fade(signal, 0.0015, decay)


def wood(hertz: float, decay: float = 0.025) -> Signal:
    return struck(hertz, decay, {1: 1, 1.58: 0.3, 2.57: 0.2, 4.1: 0.06})


def bell(degree: int, decay: float = 0.2) -> Signal:
    return struck(pitch(degree), decay, {1: 1, 2: 0.22, 3.01: 0.08, 4.2: 0.03})


def gong(hertz: float, decay: float) -> Signal:
    modes = {1: 1, 1.01: 0.4, 1.5: 0.5, 2: 0.6, 2.43: 0.4, 2.98: 0.35, 4.1: 0.2}
    shimmer = {5.2: 0.14, 5.27: 0.1, 6.8: 0.1, 8.3: 0.06, 10.9: 0.04}
    return fade(struck(hertz, decay, modes | shimmer), 0.008) / 2


def drum(hertz: float, decay: float) -> Signal:
    t = times(decay * 6)
    angle = phase(hertz * (1 + np.exp(-t / (decay * 0.3))))
    tone = np.sin(angle) + 0.3 * np.sin(2.3 * angle) * np.exp(-t / decay)
    return fade(tone * np.exp(-t / decay), 0.002, decay)


def pluck(degree: int, length: float = 2.5, slide: float = 0) -> Signal:
    """A zither string with late vibrato, pressed up from `slide` semitones below."""
    t = times(length)
    hertz = pitch(degree)
    vibrato = 0.13 * np.sin(2 * np.pi * 5.2 * t) * np.clip((t - 0.3) * 2, 0, 1)
    bend = -slide / (1 + (t / 0.14) ** 5)
    angle = phase(hertz * 2 ** ((vibrato + bend) / 12))
    signal = np.zeros_like(t)
    for n in range(1, min(16, int(7000 / hertz)) + 1):
        strength = np.sin(n * np.pi * 0.14) / n**1.25
        envelope = np.exp(-t * (0.7 + hertz / 700 + 0.6 * n))
        signal += strength * envelope * np.sin(n * (1 + 6e-5 * n * n) * angle)
    return fade(mix((0, signal), (0, 0.08 * puff(0.005, 900, 4000))), 0.002, length / 2)


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Add signals, each given with its start time."""
    placed = [(round(start * RATE), signal) for start, signal in parts]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def reverb(signal: Signal, decay: float = 0.12, wet: float = 0.2) -> Signal:
    room = puff(decay, 200, 3500, attack=0.03)
    room /= np.sqrt(np.sum(room**2))
    length = len(signal) + len(room)
    size = 1 << length.bit_length()
    tail = np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(room, size))
    return mix((0, signal), (0, wet * tail[:length]))


def write(name: str, signal: Signal, level: float, quality: int = 4) -> None:
    """Encode with the loudest tenth of a second at `level` dBFS, peaks permitting."""
    window = RATE // 10
    energy = np.cumsum(np.pad(signal, window) ** 2)
    loudest = np.sqrt(np.max(energy[window:] - energy[:-window]) / window)
    gain = min(10 ** (level / 20) / loudest, 0.7 / np.max(np.abs(signal)))
    samples = np.rint(signal * gain * 32767).astype("<i2")
    OUT.mkdir(parents=True, exist_ok=True)
    command = ["oggenc", "--quiet", "--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command += ["--serial=1", f"--quality={quality}", f"--output={OUT / name}.ogg", "-"]
    subprocess.run(command, input=samples.tobytes(), check=True)
