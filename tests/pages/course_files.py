"""Small courses for tests."""

import json


def write_course(folder, title="A course", **links):
    """In both languages, with a stop for each link, under its id."""
    lines = ["version = 1", f'title = {{ en = {json.dumps(title)}, es = "Un curso" }}']
    for name, link in links.items():
        lines += ["[[stop]]", f'id = "{name}"', f'title = "Title of {name}"', f'text = "Text of {name}"']
        lines.append(f"{'link' if link.startswith('/') else 'lesson'} = {json.dumps(link)}")
    path = folder / "course.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
