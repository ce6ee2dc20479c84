"""RapidOCR's two models: one finds lines of print, the other reads them."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Quad = NDArray[np.float32]  # A line's four corners, clockwise from the top left.

_MOST_THREADS = 4


@dataclass(frozen=True, slots=True)
class Character:
    text: str
    position: float  # As a share of its line's length.
    confidence: float


def find_lines(image: Pixels) -> list[Quad]:
    boxes = _models()[0](image).boxes
    return [] if boxes is None else [np.asarray(box, dtype=np.float32) for box in boxes]


def read_lines(strips: list[Pixels]) -> list[list[Character]]:
    """The characters in each picture of one line, spaces included."""
    recogniser = _models()[1]
    from rapidocr.ch_ppocr_rec import TextRecInput

    def read(strip: Pixels) -> list[Character]:
        result = recogniser(TextRecInput(img=strip, return_word_box=True))
        return _characters(result.txts[0], result.word_results[0])

    # onnxruntime's own threads spin while they wait, which starves a busy machine; ours sleep.
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        return list(threads.map(read, strips))


def _characters(text: str, detail: Any) -> list[Character]:
    columns = (column for word in detail.word_cols for column in word)
    return [
        Character(
            letter,
            0 if letter.isspace() else (next(columns) + 0.5) / detail.line_txt_len,
            confidence,
        )
        for letter, confidence in zip(text, detail.confs, strict=False)
    ]


@cache
def _models() -> tuple[Any, Any]:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads this as it is imported.
    import rapidocr
    from rapidocr.ch_ppocr_det import TextDetector
    from rapidocr.ch_ppocr_rec import TextRecognizer

    config = rapidocr.RapidOCR(
        params={
            "Global.log_level": "error",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            "Det.limit_side_len": 320,
            "Det.max_candidates": 5000,
            # Short lines are padded to this width, and padding costs as much as print.
            "Rec.rec_img_shape": [3, 48, 96],
        }
    ).cfg
    for model in (config.Det, config.Rec):
        model.engine_cfg = config.EngineConfig.onnxruntime
        model.model_root_dir = Path(config.Global.model_root_dir)
    config.Rec.font_path = None
    return TextDetector(config.Det), TextRecognizer(config.Rec)
