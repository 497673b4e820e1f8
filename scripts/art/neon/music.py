"""Synthesise two tracks of sixteen bars, each a seamless loop."""

from synth import RATE, Signal, mix, puff, reverb

from .chip import blip, echo, kick, record, snare

Chord = tuple[int, int, int]
# A bar is a chord and eight quavers: a note, "-" to hold it or "." to rest.
Bar = tuple[Chord, str]

AM, C, DM, EM = (57, 60, 64), (60, 64, 67), (50, 53, 57), (52, 55, 59)
F, G = (53, 57, 60), (55, 59, 62)

DRIVE: list[Bar] = [
    (AM, "69 - - 72 76 - 74 72"),
    (F, "69 - - - . . 67 69"),
    (C, "72 - - 76 79 - 76 72"),
    (G, "74 - - - - - . ."),
    (AM, "69 - - 72 76 - 79 76"),
    (F, "81 - - 79 76 - 72 -"),
    (G, "74 - 76 74 71 - 67 -"),
    (AM, "69 - - - - - . ."),
    (F, "81 - - - 79 - 77 -"),
    (G, "79 - - 74 - - . ."),
    (EM, "79 - - - 76 - 74 -"),
    (AM, "76 - - 72 - - . ."),
    (DM, "74 - - 77 81 - 77 -"),
    (F, "76 - - 72 69 - 72 -"),
    (G, "74 - - - 71 - 67 -"),
    (EM, "71 - - - . . . ."),
]
ARCADE: list[Bar] = [
    (C, "76 . 79 76 74 - 72 -"),
    (AM, "69 - 72 - 76 - - ."),
    (F, "81 . 79 81 72 - 74 -"),
    (G, "74 - - - . . 72 74"),
    (C, "76 . 79 76 84 - 81 79"),
    (AM, "81 - 76 - 72 - - ."),
    (G, "74 . 76 74 67 - 69 -"),
    (C, "72 - - - . . . ."),
    (AM, "64 - 69 - 72 - 69 -"),
    (EM, "67 - - - . . 64 67"),
    (F, "69 - 72 - 77 - 76 -"),
    (C, "76 - - - . . 74 72"),
    (DM, "74 - 69 - 74 - 77 -"),
    (AM, "76 - 72 - 69 - - ."),
    (F, "69 . 72 74 77 - 76 -"),
    (G, "74 - - - - - . ."),
]


def melody(tune: str, quaver: float, duty: float) -> Signal:
    steps = [*tune.split(), "."]
    notes = []
    for start, step in enumerate(steps):
        if step.isdigit():
            end = next(i for i in range(start + 1, len(steps)) if steps[i] != "-")
            notes.append(
                (start * quaver, blip(int(step), (end - start) * quaver, duty))
            )
    return echo(mix(*notes), 1.5 * quaver)


def backing(chord: Chord, quaver: float, bounce: int) -> Signal:
    """Bass, arpeggio and drums. The bass jumps `bounce` semitones off the beat."""
    parts = [
        (i * quaver, 0.5 * blip(chord[0] - 12 + bounce * (i % 2), 0.9 * quaver))
        for i in range(8)
    ]
    arpeggio = [*chord, chord[0] + 12] * 4
    parts += [
        (i * quaver / 2, 0.2 * blip(note, 0.6 * quaver, 0.2))
        for i, note in enumerate(arpeggio)
    ]
    parts += [(i * quaver, 0.8 * kick()) for i in (0, 4)]
    parts += [(i * quaver, 0.4 * snare()) for i in (2, 6)]
    parts += [(i * quaver, 0.12 * puff(0.01, 4000, 8000)) for i in (1, 3, 5, 7)]
    return mix(*parts)


def track(name: str, score: list[Bar], tempo: int, duty: float, bounce: int) -> None:
    quaver = 30 / tempo
    bars = [
        mix((0, 0.55 * melody(tune, quaver, duty)), (0, backing(chord, quaver, bounce)))
        for chord, tune in score
    ]
    signal = reverb(
        mix(*((8 * quaver * i, bar) for i, bar in enumerate(bars))), 0.25, 0.25
    )
    # What rings on past the end sounds under the start, which hides the seam.
    length = round(len(score) * 8 * quaver * RATE)
    record(name, mix((0, signal[:length]), (0, signal[length:])), -25, quality=0)


def build() -> None:
    track("music-1", DRIVE, 112, 0.5, 0)
    track("music-2", ARCADE, 126, 0.25, 12)
