"""Roles, seats and passwords."""

import secrets

from kayo.errors import ForbiddenError, IllegalError
from kayo.mush.room import Visitor
from kayo.mush.verbs import MushVerbs, Rank, both_sides
from kayo.server.accounts import Account
from kayo.table.language.names import Roster
from kayo.text.documents import Document, Grid

VERBS = MushVerbs()


@VERBS.add("+claim CODE", "become a GM, with the code that `kayo serve` printed")
def claim(visitor: Visitor, text: str) -> None:
    room, address = visitor.room, visitor.telnet.address
    room.accounts.refuse_after_failures(visitor.name, address)
    if not room.code or not secrets.compare_digest(text.lower().encode(), room.code.encode()):
        room.accounts.failed(visitor.name, address)
        raise ForbiddenError("That is not the code. Each works once; a restart prints another.")
    room.accounts.change(visitor.name, gm=True, character="")
    room.code = ""
    visitor.send("You are now a GM. `+help` lists what that adds.", ruling=True)
    room.tell_others(visitor, f"{visitor.name} is now a GM.")


@VERBS.add("+password OLD=NEW", "change your password")
async def password(visitor: Visitor, text: str) -> None:
    accounts, (old, new) = visitor.room.accounts, both_sides(text, "+password OLD=NEW")
    hashed = await accounts.hashed(new)
    await accounts.verified(visitor.name, old, visitor.telnet.address)
    accounts.change(visitor.name, hash=hashed)
    visitor.send("Your password is changed.")


@VERBS.add("+players", "every account, and whom it plays", Rank.GM)
def players(visitor: Visitor, text: str) -> None:
    room = visitor.room
    rows = [
        (it.name, "GM" if it.gm else room.character_of(it) or it.character)
        for it in room.accounts.all()
    ]
    visitor.send(Document(Grid([("Account", "Plays"), *rows], heading_rows=(0,))))


@VERBS.add("+seat PLAYER=CHARACTER", "give somebody a player character", Rank.GM)
def seat(visitor: Visitor, text: str) -> None:
    typed, character = both_sides(text, "+seat Ann=Wisp")
    account, campaign = visitor.room.accounts.named(typed), visitor.room.live_table.campaign
    name = Roster(campaign.cast).one(character)
    if not campaign.seats[name].pc:
        raise IllegalError(f"{name} is an NPC; only a player character has a seat.")
    seat_at(visitor, account, name)


def seat_at(visitor: Visitor, account: Account, character: str) -> None:
    room = visitor.room
    others = room.accounts.seat(account, room.live_table.campaign.id_of(character))
    for other in others:
        room.tell_account(other.name, f"You no longer play {character}, and can only watch.")
    visitor.send(f"{account.name} plays {character}.", ruling=True)
    room.tell_others(visitor, f"{account.name} plays {character}.")
    for each in room.connected_as(account.name):
        each.last_awaited = None
        each.prompt_for(room.awaited_for(each.player))


@VERBS.add("+unseat PLAYER", "take away their character, or their role as a GM", Rank.GM)
def unseat(visitor: Visitor, text: str) -> None:
    account = _another(visitor, text)
    visitor.room.accounts.change(account.name, character="", gm=False)
    visitor.room.tell_account(account.name, "You have no character now, and can only watch.")
    visitor.send(f"{account.name} now only watches.")


def _another(visitor: Visitor, typed: str) -> Account:
    account = visitor.room.accounts.named(typed)
    if account.name == visitor.name:
        raise IllegalError("That is your own account.")
    return account


def _disconnect(visitor: Visitor, name: str, why: str) -> None:
    for each in visitor.room.present():
        if each.name == name:
            each.send(why, ruling=True)
            each.telnet.hang_up()


@VERBS.add("+newpassword PLAYER=PASSWORD", "reset a password, and disconnect its user", Rank.GM)
async def newpassword(visitor: Visitor, text: str) -> None:
    typed, new = both_sides(text, "+newpassword Ann=PASSWORD")
    account = _another(visitor, typed)
    visitor.room.accounts.change(account.name, hash=await visitor.room.accounts.hashed(new))
    _disconnect(visitor, account.name, "The GM has reset your password.")
    visitor.send(f"{account.name}'s password is reset.")


@VERBS.add("+boot NAME", "disconnect a player or a guest", Rank.GM)
def boot(visitor: Visitor, text: str) -> None:
    guests = [
        it.name for it in visitor.room.present() if it.guest and it.name.lower() == text.lower()
    ]
    name = guests[0] if guests else _another(visitor, text).name
    _disconnect(visitor, name, "The GM has disconnected you.")
    visitor.send(f"{name} is disconnected.")


@VERBS.add("+evict PLAYER", "delete an account; its character stays", Rank.GM)
def evict(visitor: Visitor, text: str) -> None:
    account = _another(visitor, text)
    if account.name.lower() != text.lower():
        raise IllegalError(f"That cannot be undone, so type the whole name: {account.name}.")
    visitor.room.accounts.remove(account)
    _disconnect(visitor, account.name, "The GM has removed your account.")
    visitor.send(f"{account.name}'s account is gone.")
