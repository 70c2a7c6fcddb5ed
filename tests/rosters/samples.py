"""Small files, written for the purpose."""

from xml.sax.saxutils import quoteattr

import pytest

from phasekeeper.domain.rulebook import Refusal
from phasekeeper.rosters import tomlfile
from phasekeeper.rosters.files import check_documents, games_for, open_documents
from tests import table

TOML = """\
[[combatant]]
name = "Zoë D'Arc"
side = "party"
str = 15
dex = 18
attacks = [
  { name = "Sabre", kind = "hth", damage = "1½d6K", str_min = 10, tags = ["Blades", "Steel"] },
  { name = "Flare", kind = "ranged", damage = "8d6", defense = "ed" },
]
levels = [{ name = "Fencing", count = 2, cost = 3, with = ["Blades"] }]

[[combatant]]
name = "Dockhand"
count = 2
hidden = true
"""

CSV = """\
name,side,count,hidden,str,dex,attack 1,attack 1 kind,attack 1 damage,attack 1 str min,attack 1 tags,\
attack 2,attack 2 kind,attack 2 damage,attack 2 defense,level,level count,level cost,level with
Zoë D'Arc,party,,,15,18,Sabre,hth,1½d6K,10,"Blades, Steel",Flare,ranged,8d6,ed,Fencing,2,3,Blades
Dockhand,,2,yes,,,,,,,,,,,,,,,
"""


def saved(folder, name, content, encoding="utf-8"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path


def checked(*paths, rules=None):
    documents = open_documents(paths)
    return check_documents(documents, rules or games_for(documents)[0])


def sheets(*paths, rules=None):
    return checked(*paths, rules=rules).roster.sheets


def problems(*paths, rules=None):
    with pytest.raises(Refusal) as caught:
        checked(*paths, rules=rules)
    return caught.value.message.splitlines()


FIFTH, SIXTH = "builtIn.Superheroic.hdt", "builtIn.Superheroic6E.hdt"


def element(tag, *children, **attributes):
    written = "".join(f" {key.upper()}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{tag}{written}>\n{''.join(children)}</{tag}>\n"


def power(kind, levels=0, *children, **attributes):
    return element("POWER", *children, xmlid=kind, levels=levels, **{"alias": kind.title()} | attributes)


def modifier(kind, value=0, *children, **attributes):
    return element("MODIFIER", *children, xmlid=kind, basecost=value, **{"alias": kind.title()} | attributes)


def adder(kind, cost=0, **attributes):
    return element("ADDER", xmlid=kind, basecost=cost, **attributes)


def level(option, count=1, *children, kind="COMBAT_LEVELS", **attributes):
    return element("SKILL", *children, xmlid=kind, optionid=option, levels=count, alias="Levels", **attributes)


def maneuver(alias, effect, ocv="+0", dcv="+0", dc=0, **more):
    return element("MANEUVER", xmlid="MANEUVER", alias=alias, effect=effect, ocv=ocv, dcv=dcv, dc=dc, **more)


def character(template=FIFTH, name="Marlin", bought=None, characteristics=(), **sections):
    """`bought` is the levels of plain characteristics. Each other argument is a section's elements."""
    plain = [element(key.upper(), levels=value) for key, value in (bought or {}).items()]
    return '<?xml version="1.0" encoding="UTF-16"?>\n' + element(
        "CHARACTER",
        element("CHARACTER_INFO", character_name=name, player_name="Private Player", gm="Private Referee"),
        element("CHARACTERISTICS", *plain, *characteristics),
        *(element(section.upper(), *items) for section, items in sections.items()),
        element("RULES", path="/home/private/rules.hdr"),
        version="6.0",
        template=template,
    )


def hdc(folder, *args, file="marlin.hdc", **sections):
    """As Hero Designer saves it."""
    return saved(folder, file, "\ufeff" + character(*args, **sections).replace("\n", "\r\n"), "utf-16-be")


def imported(folder, *args, **sections):
    (sheet,) = sheets(hdc(folder, *args, **sections))
    return sheet


def noted(sheet, *words):
    return any(all(word in note for word in words) for note in sheet.notes)


def on_card(sheet, *words):
    return any(all(word in line for word in words) for line in sheet.unplayed)


def fight_with(folder, *args, **sections):
    """Marlin, who is up, against a Post that is sturdy and slow."""
    path = hdc(folder, *args, **sections)
    post = table.character("Post", dex=1, spd=1, con=60, body=30, stun=200, pd=0, ed=0)
    rules = checked(path).roster.rules
    return table.Fight(rules, tomlfile.write(checked(path).values), post).given("start")
