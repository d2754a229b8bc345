"""Small Hero Designer files, built for a test."""

from pathlib import Path

REAL = Path(__file__).parents[2] / "shared" / "real" / "hdc"
_SECTIONS = {
    "SKILL": "SKILLS",
    "PERK": "PERKS",
    "TALENT": "TALENTS",
    "MANEUVER": "MARTIALARTS",
    "EXTRADC": "MARTIALARTS",
    "DISAD": "DISADVANTAGES",
}


def element(tag, xmlid, *inside, **attributes):
    stated = " ".join(f'{key.upper()}="{value}"' for key, value in attributes.items())
    return f'<{tag} XMLID="{xmlid}" {stated}>{"".join(inside)}</{tag}>'


def power(xmlid, *inside, **attributes):
    return element("POWER", xmlid, *inside, **attributes)


def modifier(xmlid, value=0, *inside, **attributes):
    return element("MODIFIER", xmlid, *inside, basecost=value, **{"alias": xmlid} | attributes)


def adder(xmlid, value=0, **attributes):
    return element("ADDER", xmlid, basecost=value, **attributes)


def document(*purchases, edition=5, name="Quill", template=None, equipment=(), **levels):
    sections = {"EQUIPMENT": list(equipment)}
    for each in purchases:
        sections.setdefault(_SECTIONS.get(each[1:].split()[0], "POWERS"), []).append(each)
    bought = [element(key.upper(), key.upper(), levels=more) for key, more in levels.items()]
    template = template or f"builtIn.Superheroic{'6E' * (edition == 6)}.hdt"
    return (
        f'<?xml version="1.0" encoding="UTF-16"?>\n<CHARACTER version="6.0" TEMPLATE="{template}">'
        '<BASIC_CONFIGURATION BASE_POINTS="200" DISAD_POINTS="150" EXPERIENCE="0"/>'
        f'<CHARACTER_INFO CHARACTER_NAME="{name}"/>'
        f"<CHARACTERISTICS>{''.join(bought)}</CHARACTERISTICS>"
        + "".join(f"<{tag}>{''.join(inside)}</{tag}>" for tag, inside in sections.items())
        + "</CHARACTER>"
    )


def save(folder, text, name="quill.hdc"):
    path = folder / name
    path.write_bytes(b"\xfe\xff" + text.encode("utf-16-be"))
    return path
