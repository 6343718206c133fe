"""The yardstick for the player: the same frames, drawn by an ordinary Streamlit rerun."""

import streamlit as st

from pages.common.controls.static import show_chart, show_html
from pages.common.lesson.data_choice import DataChoice, Generated
from pages.common.lesson.lesson import Lesson
from pages.common.lesson.memo import Memo
from pages.common.lesson.plane import slice_of
from pages.common.lesson.results import Results
from pages.common.player.scene import Chart
from pages.pruning.scene import pruning_scene, slider_stops
from pages.registry import STYLE
from pages.step_through.scene import growth_scene


@st.cache_resource
def frames(name):
    """Prepared beforehand, so that only the rerun and the drawing are timed."""
    if name == "growth":
        results = Results(Lesson(), Memo(20))
        scene = growth_scene(results.replay, results.problem.target)
    else:
        results = Results(Lesson(DataChoice(Generated())), Memo(20))
        scene = pruning_scene(slice_of(results, results.tree), results.path, slider_stops(results.path))
    return [scene.frame(step) for step in range(scene.length)]


def with_paths(shapes, step):
    for shape in shapes:
        if "rectangles" in shape:
            boxes = [box for box in shape["rectangles"] if box[5] <= step < box[6]]
            path = "".join(f"M{x0},{y0}H{x1}V{y1}H{x0}Z" for x0, x1, y0, y1, *_ in boxes)
            yield {key: shape[key] for key in shape.keys() - {"rectangles"}} | {"type": "path", "path": path}
        elif "lights" not in shape:
            yield shape


st.set_page_config(layout="wide")
st.html(f"<style>{STYLE}</style>")
scene = frames(st.query_params["scene"])
step = st.session_state["step"] = (
    st.session_state.get("step", 0) + st.button("Next", shortcut="Right")
) % len(scene)
st.text(scene[step].sentence)
columns = st.columns(3)
for number, (name, panel) in enumerate(scene[step].panels.items()):
    with columns[number % 3]:
        if isinstance(chart := panel.content, Chart):
            show_chart(
                Chart(chart.traces, chart.layout, chart.alt, list(with_paths(chart.shapes, step))), key=name
            )
        else:
            show_html(panel.content)
st.html(f'<span class="drawn" data-step="{step}">.</span>')
