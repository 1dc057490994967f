"""Named sets of rules: the built-in ones, and the user's, each a file in the user's data folder."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from ttm_editor.errors import InputError
from ttm_editor.files.board_reader import default_board_name
from ttm_editor.files.encoding import Source, read_bytes
from ttm_editor.files.errors import FileError
from ttm_editor.files.paths import file_stem, user_folder
from ttm_editor.files.retry_locked_file import retry_while_in_use
from ttm_editor.files.rules_reader import read_rules
from ttm_editor.files.safe_write import write_verified
from ttm_editor.files.yaml.value_reader import VERSION, Reader, values_of
from ttm_editor.files.yaml.writer import rules_data, to_yaml
from ttm_editor.rules.dice import Dice
from ttm_editor.rules.extras import EXTRA_CARDS, EXTRA_MONSTERS
from ttm_editor.rules.named import Named
from ttm_editor.rules.parameter_table import describe_changes
from ttm_editor.rules.rules import Angry, Deck, Greedy, Monsters, Movement, Rules


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    rules: Rules
    built_in: bool = True


_BUILT_IN = (
    Preset("As written", "The game as its designer published it.", Rules()),
    Preset(
        "Monsters once a round",
        "The monsters move after each round instead of each turn, so players can hold on to treasure.",
        Rules(monsters=Monsters(move_after="round")),
    ),
    Preset(
        "Finders keepers",
        "The caught drop their treasure where they stood, and are back at the nearest start to race for it.",
        Rules(monsters=Monsters(move_after="round", lost_treasure="dropped", respawn="nearest")),
    ),
    Preset(
        "Family game",
        "Only Greedy hunts, once a round. Traps cost little, and a move may end early.",
        Rules(
            trap_penalty=1,
            movement=Movement(stop_early=True),
            monsters=Monsters(move_after="round"),
            angry=Angry(enabled=False),
        ),
    ),
    Preset(
        "Smash and grab",
        "Ten rounds with three dice, and a big treasure that is worth the dash.",
        Rules(
            rounds=10,
            big_treasure_value=6,
            movement=Movement(dice=Dice(3, 6)),
            monsters=Monsters(move_after="round"),
        ),
    ),
    Preset(
        "No way past",
        "Slow monsters that block the corridors: walking into one is a catch, so players may stop early.",
        Rules(
            movement=Movement(stop_early=True),
            monsters=Monsters(move_after="round", walk_into="caught"),
            greedy=Greedy(dice=Dice(1, 4)),
            angry=Angry(dice=Dice(1, 4)),
        ),
    ),
    Preset(
        "Sleeping dragon",
        "House rules: rubies to find, and in place of Angry a fast dragon that wakes in round 3.",
        Rules(
            first_out_bonus=2,
            tie_break="first_out",
            deck=Deck(22, 11),
            monsters=Monsters(move_after="round"),
            greedy=Greedy(dice=Dice(2, 6)),
            angry=Angry(enabled=False),
            extra_monsters=Named((("dragon", replace(EXTRA_MONSTERS.ready_made["dragon"], sight=10)),)),
            extra_cards=EXTRA_CARDS.pick("ruby"),
        ),
    ),
    Preset(
        "Bag of tricks",
        "House rules: boots, charms and thieves in the deck. The monsters are fast, but take only half.",
        Rules(
            tie_break="first_out",
            deck=Deck(20, 7),
            monsters=Monsters(move_after="round", takes="half"),
            greedy=Greedy(dice=Dice(2, 6)),
            angry=Angry(dice=Dice(1, 10)),
            extra_cards=EXTRA_CARDS.pick("boots", "charm", "thief"),
        ),
    ),
    Preset(
        "Heavy gold",
        "House rules: players are fast until their treasure slows them, and the first one out gains a bonus.",
        Rules(
            first_out_bonus=1,
            tie_break="last_out",
            movement=Movement(dice=Dice(2, 6, 2), encumbrance=2),
            monsters=Monsters(move_after="round", takes="half"),
            greedy=Greedy(dice=Dice(2, 6)),
            angry=Angry(dice=Dice(2, 6)),
        ),
    ),
)


def all_presets() -> list[Preset]:
    """The built-in ones, "As written" first, then the user's own by name. A broken file is skipped."""
    own = {preset.name: preset for preset in _user_presets().values()}
    return [*_BUILT_IN, *sorted(own.values(), key=lambda preset: preset.name.casefold())]


def save_preset(name: str, rules: Rules) -> None:
    """Replaces the user's preset of that name, if any."""
    name = name.strip()
    if not name:
        raise InputError("A preset needs a name.")
    if any(name.casefold() == preset.name.casefold() for preset in _BUILT_IN):
        raise InputError(f"'{name}' is the name of a built-in preset. Choose another.")
    path = (_files_of(name) or [_new_path(name)])[-1]
    with suppress(OSError):  # The write then fails, and says why.
        path.parent.mkdir(parents=True, exist_ok=True)
    document = {"version": VERSION, "name": name, "rules": rules_data(rules)}
    write_verified(path, to_yaml(document).encode(), _parse_preset)


def delete_preset(name: str) -> None:
    if not (paths := _files_of(name.strip())):
        raise InputError(f"You have no preset of your own called '{name}'.")
    for path in paths:
        try:
            retry_while_in_use(partial(path.unlink, missing_ok=True))
        except OSError as error:
            raise FileError.because(path, f"It cannot be deleted: {error.strerror}.") from None


def _folder() -> Path:
    return user_folder() / "presets"


def _new_path(name: str) -> Path:
    """The hash separates names with the same stem. A preset is found by the name inside its file."""
    return _folder() / f"{file_stem(name)}-{sha256(name.encode(errors='replace')).hexdigest()[:8]}.yaml"


def _files_of(name: str) -> list[Path]:
    return [path for path, preset in _user_presets().items() if preset.name == name]


def _user_presets() -> dict[Path, Preset]:
    presets = {}
    for path in sorted(_folder().glob("*.yaml")):
        with suppress(FileError):
            presets[path] = _parse_preset(read_bytes(path), path)
    return presets


def _parse_preset(data: bytes, path: Path) -> Preset:
    reader = Reader(Source.from_bytes(data, path))
    entries = reader.document(reader.root, "preset")
    reader.reject_unknown(entries, ("version", "name", "rules"))
    values = values_of(entries)
    name = reader.text(values.get("name"), "name").strip() or default_board_name(path)
    rules = read_rules(reader, values.get("rules"))
    reader.finish()
    description = "; ".join(describe_changes(rules)) or "The written rules, unchanged."
    return Preset(name, description, rules, built_in=False)
