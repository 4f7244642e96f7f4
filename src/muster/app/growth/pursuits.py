"""Home study, posts aboard ship and voyages, which earn rolls as time passes (ruling G5)."""

from collections.abc import Sequence

from muster.app.game import Play
from muster.app.inputs import a_name, one_line
from muster.campaign.events import PostsSet, StudySet, VoyageSet
from muster.campaign.state import Member
from muster.rules.errors import MusterError
from muster.rules.skills import SkillList
from muster.rules.spelling import look_up, squash
from muster.standard.crews import standard_posts


def study(play: Play, member: Member, typed: str | None, skills: SkillList) -> None:
    """Start or change a subject, or stop if `typed` is None. `skills` are those the user sees."""
    skill = skills.require(typed) if typed else None
    if skill == member.study:
        doing = f"already studying {skill}" if skill else "not studying anything"
        play.already_so(f"{member.name} is {doing}.")
        return
    play.record(StudySet(member.id, skill))
    if skill and member.enrolled:
        play.notices.append(f"Study waits until {member.name} leaves {member.enrolled.college}.")


def set_posts(play: Play, member: Member, typed: Sequence[str]) -> None:
    """Set a character's posts: standard ones, or custom ones like `Cargo master=Trader`.

    Only the first post teaches.
    """
    known = play.campaign.posts
    names = {skill: post for post, skill in standard_posts().items()} | {p: p for p in known}
    posts = {}
    for text in typed:
        post, own, skill = text.partition("=")
        if own:
            post = next((p for p in known if squash(p) == squash(post)), a_name(post, "post"))
            posts[post] = play.skills.require(skill, "post")
        else:
            post = look_up(post, names, "post")
            posts[post] = known[post]
    if list(posts.items()) == list(member.posts.items()):
        play.already_so(f"{member.name} already holds {' and '.join(posts) or 'no post'}.")
    else:
        play.record(PostsSet(member.id, posts, picked=len(posts) > 1))


def learn_at(play: Play, member: Member, typed: str) -> None:
    """Choose which post teaches. The days already served at the others are kept."""
    if not member.posts:
        raise MusterError(f"{member.name} holds no post.", "post")
    names = {skill: post for post, skill in member.posts.items()} | {p: p for p in member.posts}
    post = look_up(typed, names, "post")
    if post == next(iter(member.posts)):
        play.already_so(f"{member.name} is already learning as {post}.")
    else:
        play.record(PostsSet(member.id, {post: member.posts[post]} | member.posts, picked=True))


def start_voyage(play: Play, name: str = "") -> None:
    name = one_line(name, "name")
    if play.campaign.voyage is not None:
        if name not in ("", play.campaign.voyage):
            raise MusterError("Another voyage is under way. End it first.", "name")
        play.already_so("A voyage is already under way.")
        return
    play.record(VoyageSet(True, name))
    if not play.campaign.rules.post_days:
        play.notices.append("Under this campaign's rules, posts earn no improvement rolls.")
    elif not any(member.posts for member in play.campaign.members.values()):
        play.notices.append("Nobody holds a post yet, so these days will count for no one.")


def end_voyage(play: Play) -> None:
    if play.campaign.voyage is None:
        play.already_so("No voyage is under way.")
    else:
        play.record(VoyageSet(False, play.campaign.voyage))
