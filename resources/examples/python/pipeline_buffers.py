"""Runs a whole CUDA program, and follows its dark band through the buffers that its launches wrote.

    python3 pipeline_buffers.py
"""

from pathlib import Path

import seamscope

result = seamscope.run(Path(__file__).resolve().parent.parent / "pipeline.cu")
print(result, end="\n\n")

for event in result.events:
    if event.kind == "launch":
        image = result.buffer(event.writes[0], event)
        dark = (image.reshape(len(image), -1).max(axis=1) == 0).sum()
        print(f"After {event.name}, {event.writes[0]} has the shape {image.shape} and {dark} black rows.")
