"""Synthesise the sound effects into assets/sounds/."""

import numpy as np
from synth import (
    Signal,
    bell,
    drum,
    fade,
    gong,
    mix,
    noise,
    phase,
    pluck,
    puff,
    reverb,
    times,
    wood,
    write,
)


def effect(name: str, signal: Signal, level: float) -> None:
    """Lead in with silence, or the codec's pre-echo makes the first sample jump."""
    write(name, mix((0.006, signal)), level)


def explosion() -> Signal:
    return mix(
        (0, drum(58, 0.22)),
        (0, 1.3 * puff(0.25, 50, 450, attack=0.006)),
        (0, 0.8 * puff(0.08, 250, 1800)),
        (0.08, 0.12 * puff(0.2, 600, 2600, attack=0.05)),
    )


def rocket() -> Signal:
    t = times(0.75)
    whistle = 0.2 * np.sin(phase(380 * 2 ** (t * 2.4)))
    ascent = fade(whistle + 0.5 * noise(0.75, 250, 2200), 0.25, 0.25)
    sparks = [(0.8 + 0.07 * i, 0.1 * bell(d, 0.1)) for i, d in enumerate((10, 8, 9, 7))]
    return mix((0, 0.5 * drum(90, 0.06)), (0, ascent), (0.62, explosion()), *sparks)


def plane() -> Signal:
    """A propeller passing by, dropping in pitch as it goes."""
    t = times(1.5)
    angle = phase(135 - 26 * np.tanh((t - 0.65) * 4))
    engine = mix(*((0, np.sin(n * angle) / n**1.2) for n in range(1, 10)))
    blades = 0.75 + 0.25 * np.sin(angle / 5)
    return fade(0.5 * engine * blades + 0.6 * noise(1.5, 300, 2000), 0.55, 0.85)


def spring() -> Signal:
    run = [(0.05 * i, (0.4 + 0.05 * i) * pluck(i, 1)) for i in range(11)]
    return mix(*run, (0.62, 0.4 * bell(8)), (0.76, 0.4 * bell(10)))


def win() -> Signal:
    run = [(0.12 * i, pluck(d, 0.8)) for i, d in enumerate((0, 2, 3, 5, 4))]
    chord = [(0.66 + 0.02 * i, 0.7 * pluck(d, 1.6)) for i, d in enumerate((0, 3, 5, 7))]
    return mix(*run, *chord, (0.66, 0.5 * drum(98, 0.1)), (0.72, 0.3 * bell(10, 0.25)))


def lose() -> Signal:
    fall = [(0.24 * i, pluck(d, 0.8)) for i, d in enumerate((3, 2, 0))]
    return mix(*fall, (0.78, pluck(-1, 1.4, slide=-1)), (0.78, 0.6 * pluck(-6, 1.4)))


def chips() -> Signal:
    hits = [(0, 2300, 1), (0.05, 2750, 0.7), (0.12, 2100, 0.8), (0.16, 2550, 0.4)]
    clack = mix(*((start, gain * wood(hertz, 0.009)) for start, hertz, gain in hits))
    return mix((0, clack), (0, 0.4 * puff(0.012, 400, 2500)))


def duel() -> Signal:
    roll = [(start, drum(110, 0.06)) for start in (0, 0.13, 0.26)]
    clash = mix((0, drum(82, 0.13)), (0, gong(330, 0.25)), (0, puff(0.04, 900, 4000)))
    return mix(*roll, (0.42, clash))


def main() -> None:
    # Levels are in dBFS: the more often a sound is heard, the quieter it is.
    slap = mix((0, puff(0.018, 500, 4200)), (0.002, 0.45 * drum(150, 0.018)))
    flip = mix((0, 0.5 * puff(0.025, 900, 4500, 0.03)), (0.07, puff(0.01, 500, 3500)))
    effect("click", wood(880, 0.016), -25)
    effect("select", wood(1320, 0.008), -30)
    effect("deal", puff(0.012, 1100, 5000, attack=0.008), -29)
    effect("play", slap, -22)
    effect("flip", flip, -26)
    effect("pass", mix((0, wood(300)), (0.11, 0.7 * wood(265))), -23)
    effect("chips", chips(), -25)
    effect("error", mix((0, wood(247, 0.05)), (0.12, wood(196, 0.07))), -21)
    effect("warning", mix((0, bell(8, 0.06)), (0.15, bell(8, 0.08))), -21)
    effect("turn", reverb(mix((0, bell(5, 0.12)), (0.1, bell(8, 0.14))), 0.07), -23)
    effect("bid", reverb(mix((0, pluck(3, 0.4)), (0.09, pluck(5, 0.6))), 0.07), -20)
    effect("landlord", mix((0, gong(196, 0.33)), (0, 0.4 * drum(98, 0.06))), -17)
    effect("bomb", explosion(), -14)
    effect("rocket", rocket(), -14)
    effect("plane", plane(), -18)
    effect("duel", duel(), -16)
    effect("spring", reverb(spring()), -17)
    effect("win", reverb(win()), -16)
    effect("lose", reverb(lose()), -19)


if __name__ == "__main__":
    main()
