"""Synthesise the sound effects, in A minor and C major like the music."""

from synth import Signal, drum, fade, mix, noise

from .chip import blip, crunch, echo, kick, record, run, snare, sweep


def effect(name: str, signal: Signal, level: float) -> None:
    """Lead in with silence, or the codec's pre-echo makes the first sample jump."""
    record(name, mix((0.006, signal)), level)


def chord(notes: tuple[int, ...], length: float) -> Signal:
    return 0.6 * run(notes, 0, length, 0.25)


def explosion() -> Signal:
    return mix(
        (0, 0.6 * crunch(0.06, 14)),
        (0, crunch(0.22, 90)),
        (0, drum(52, 0.18)),
        (0, 0.5 * sweep(60, 24, 0.45)),
    )


def rocket() -> Signal:
    sparks = 0.2 * run((93, 88, 91, 84, 88), 0.07, 0.1)
    return mix(
        (0, 0.4 * sweep(48, 93, 0.62, 0.25)),
        (0, 0.2 * crunch(0.2, 24)),
        (0.55, explosion()),
        (0.7, sparks),
    )


def plane() -> Signal:
    engines = mix((0, sweep(64, 48, 1.3, 0.2)), (0, sweep(64.3, 48.2, 1.3, 0.3)))
    return fade(0.5 * engines + 0.6 * noise(1.3, 500, 3500), 0.4, 0.3)


def win() -> Signal:
    fanfare = run((67, 72, 76, 79, 76, 79), 0.1, 0.14, 0.25)
    return echo(
        mix((0, fanfare), (0.62, chord((48, 72, 76, 79, 84), 0.9)), (0.62, kick()))
    )


def lose() -> Signal:
    return echo(mix((0, run((76, 72, 71), 0.2, 0.24)), (0.6, chord((45, 60, 69), 0.9))))


def duel() -> Signal:
    return mix(
        (0, run((45, 45, 52), 0.13, 0.1, 0.25)),
        (0.42, chord((45, 57, 64, 69), 0.5)),
        (0.42, snare()),
        (0.42, kick()),
    )


def build() -> None:
    # Levels are in dBFS: the more often a sound is heard, the quieter it is.
    for number, note in enumerate((69, 72, 74), start=1):
        zap = mix(
            (0, sweep(note + 7, note - 10, 0.08)),
            (0, 0.5 * crunch(0.012, 10)),
            (0, 0.7 * drum(130, 0.02)),
        )
        effect(f"play-{number}", zap, -23)
        effect(
            f"deal-{number}",
            mix((0, 0.6 * blip(note + 12, 0.025)), (0, crunch(0.007, 5 + number))),
            -31,
        )
    effect("click", run((76, 81), 0.02, 0.035), -27)
    effect("select", blip(84, 0.03), -32)
    effect("flip", sweep(64, 88, 0.09, 0.25), -28)
    effect("pass", run((64, 57), 0.08, 0.1), -25)
    effect("chips", run((84, 91, 88, 93), 0.04, 0.07), -27)
    effect("error", run((46, 45), 0.12, 0.13, 0.2), -23)
    effect("warning", run((88, 81, 88, 81), 0.08, 0.08), -23)
    effect("turn", echo(run((76, 81), 0.08, 0.14)), -25)
    effect("bid", echo(run((69, 72, 76), 0.055, 0.11, 0.25)), -22)
    effect(
        "landlord",
        echo(
            mix(
                (0, run((57, 64, 69), 0.08, 0.12, 0.25)),
                (0.24, chord((45, 69, 72, 76), 0.6)),
                (0.24, kick()),
            )
        ),
        -18,
    )
    effect(
        "bomb", mix((0, 0.25 * run((81, 81, 81), 0.09, 0.05)), (0.3, explosion())), -15
    )
    effect("rocket", rocket(), -15)
    effect("plane", plane(), -19)
    effect("duel", duel(), -17)
    effect(
        "spring",
        echo(run((60, 64, 67, 69, 72, 76, 79, 81, 84, 88, 91), 0.06, 0.2)),
        -19,
    )
    effect("win", win(), -17)
    effect("lose", lose(), -20)
