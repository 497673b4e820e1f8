"""Speak the calls into assets/voices/, and remake each clip that a recogniser mishears.

A clip that is already there is kept; delete it to make it again.
"""

import argparse
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import calls
import numpy as np
import onnxruntime
import soundfile
from huggingface_hub import hf_hub_download
from listener import Listener, sounds
from misaki.zh import ZHG2P
from numpy.typing import NDArray

Samples = NDArray[np.float32]

OUT = Path(__file__).resolve().parents[2] / "assets" / "voices"
MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
RATE = 24000
VOICES = {
    ("zh", "woman"): "zf_xiaoxiao",
    ("zh", "man"): "zm_yunxi",
    ("en", "woman"): "af_heart",
    ("en", "man"): "am_michael",
}
# The speed and the closing mark of each try.
TAKES = [(speed, mark) for speed in (1.0, 1.1, 0.9, 1.2, 0.8, 1.3) for mark in "!.,?"]
LOUDNESS_DBFS = -19
SILENCE_DB = -40
BATCH = 8


@dataclass
class Clip:
    path: Path
    text: str


def trimmed_and_levelled(samples: Samples) -> Samples:
    window = RATE // 100
    level = np.sqrt(np.convolve(samples**2, np.ones(window) / window, "same"))
    sounding = np.flatnonzero(level > level.max() * 10 ** (SILENCE_DB / 20))
    speech = samples[max(0, sounding[0] - window) : sounding[-1] + 3 * window].copy()
    speech[:window] *= np.linspace(0, 1, window)
    speech[-window:] *= np.linspace(1, 0, window)
    gain = 10 ** (LOUDNESS_DBFS / 20) / np.sqrt(np.mean(speech**2))
    return np.asarray(speech * min(gain, 0.95 / np.abs(speech).max()), np.float32)


def ogg(samples: Samples) -> bytes:
    raw = ["--raw", "--raw-chan=1", f"--raw-rate={RATE}"]
    command = ["oggenc", "--quiet", "--quality=2", "--serial=1", *raw, "-"]
    pcm = (samples * 32767).astype("<i2").tobytes()
    return subprocess.run(command, input=pcm, stdout=subprocess.PIPE, check=True).stdout


class Speaker:
    def __init__(self, styles: Path) -> None:
        self.styles = styles
        self.model = onnxruntime.InferenceSession(
            hf_hub_download(MODEL, "onnx/model.onnx")
        )
        tokenizer = Path(hf_hub_download(MODEL, "tokenizer.json")).read_bytes()
        self.vocabulary = json.loads(tokenizer)["model"]["vocab"]
        self.mandarin = ZHG2P()

    def phonemes(self, text: str, language: str) -> str:
        if language == "zh":
            return str(self.mandarin(text)[0])
        command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", text]
        return subprocess.check_output(command, text=True).strip()

    def say(
        self, text: str, language: str, voice: str, take: tuple[float, str]
    ) -> bytes:
        speed, mark = take
        phonemes = self.phonemes(text, language) + mark
        tokens = [self.vocabulary[it] for it in phonemes if it in self.vocabulary]
        styles = np.fromfile(self.styles / f"{voice}.bin", np.float32).reshape(
            -1, 1, 256
        )
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": styles[len(tokens)],
            "speed": np.array([speed], np.float32),
        }
        return ogg(trimmed_and_levelled(self.model.run(None, inputs)[0][0]))


def missing_clips(language: str, name: str) -> list[Clip]:
    wordings = calls.mandarin(name) if language == "zh" else calls.english()
    clips = [
        Clip(OUT / language / name / f"{call}.{number}.ogg", text)
        for call, texts in wordings.items()
        for number, text in enumerate(texts, 1)
    ]
    return [clip for clip in clips if not clip.path.exists()]


def record(
    clips: list[Clip], takes: list[bytes], language: str, listener: Listener
) -> None:
    """Keeps the takes that are understood."""
    decoded = [soundfile.read(io.BytesIO(take), dtype="float32")[0] for take in takes]
    for clip, take, heard in zip(
        clips, takes, listener.hear(decoded, RATE, language), strict=True
    ):
        if sounds(heard, language) == sounds(clip.text, language):
            clip.path.parent.mkdir(parents=True, exist_ok=True)
            clip.path.write_bytes(take)
        else:
            print(
                f"{clip.path.relative_to(OUT)}: {clip.text} was heard as {heard}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "styles", type=Path, help="the voices folder of npm's kokoro-js"
    )
    speaker, listener = Speaker(parser.parse_args().styles), Listener()
    for take in TAKES:
        for (language, name), voice in VOICES.items():
            clips = missing_clips(language, name)
            for first in range(0, len(clips), BATCH):
                batch = clips[first : first + BATCH]
                takes = [speaker.say(it.text, language, voice, take) for it in batch]
                record(batch, takes, language, listener)
    left = [clip for key in VOICES for clip in missing_clips(*key)]
    if left:
        sys.exit(
            "never understood: " + ", ".join(f"{it.path} ({it.text})" for it in left)
        )


if __name__ == "__main__":
    main()
