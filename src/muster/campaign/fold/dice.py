"""Plain dice rolls, which change the state only if they are secret."""

from typing import assert_never

from muster.campaign import events as e
from muster.campaign.state import Campaign


def apply(campaign: Campaign, event: e.DiceEvent) -> None:
    match event:
        case e.DiceThrown() | e.Reacted():
            if event.secret:
                campaign.secrets_rolled = event.secret
                campaign.secrets[event.secret] = event
        case e.DiceRevealed():
            del campaign.secrets[event.thrown.secret or 0]
        case _:
            assert_never(event)
