"""The games that kayo runs."""

from kayo.table.hero.game import HERO

GAMES = {game.id: game for game in (HERO,)}
DEFAULT_GAME = HERO
SHEET_FORMATS = {name: game.records.sheets for name, game in GAMES.items()}
