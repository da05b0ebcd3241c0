"""What the table says: whose move it is, the result, and the buttons that go with them."""

from collections.abc import Sequence
from typing import NamedTuple

from durak_tui.engine.moves import Exchange, Pass, Show, Take, Transfer, cards_needed
from durak_tui.render.prose import Buttons
from durak_tui.render.table import Speech
from durak_tui.text import prompts, story
from durak_tui.text.cards import cards_text
from durak_tui.text.language import Language
from durak_tui.tui.table import keys
from durak_tui.tui.table.coach import Coach, Notice, Offer
from durak_tui.tui.table.player import Player
from durak_tui.tui.table.turn import Turn
from durak_tui.tui.table.venue import Venue


class Speaker(NamedTuple):
    lang: Language
    player: Player
    venue: Venue
    coaches: Sequence[Coach]
    offers: Sequence[Offer]
    slow: bool
    """Whether the last move was a noticeable while ago."""

    def speech(self) -> Speech:
        player, lang = self.player, self.lang
        follower, now = player.follower, player.now
        if follower.lingering:
            bout = follower.bout
            told = prompts.bout_end(lang, bout.taken, player.names[bout.defender]) if bout else ""
            return Speech(told)
        if now.durak is not None:
            speech = self._ending()
        elif turn := player.turn:
            speech = self._own_turn(turn)
        elif player.curtained:
            prompt = lang("Pass the keyboard to {name}").format(name=player.names[now.seat])
            speech = Speech(prompt, True, buttons=((lang("Show my cards"), "enter"),))
        else:
            speech = self._others_turn()
        offered = tuple(
            (o.label[:1].upper() + o.label[1:], f"offer({o.key!r})") for o in self.offers
        )
        speech = speech._replace(buttons=(*offered, *speech.buttons))
        if notice := self._notice():
            return speech._replace(notice=notice.text, alarm=notice.alarm, invites=False)
        return speech._replace(notice=speech.notice or self._news() or self._opening())

    def _notice(self) -> Notice | None:
        now = self.player.now
        if trouble := self.venue.trouble():
            return Notice(trouble, alarm=True)
        if now.stalled:
            return Notice(prompts.waiting_for_disk(self.lang), alarm=True)
        if self.player.notice.text:
            return self.player.notice
        notices = (coach.notice(now) for coach in self.coaches) if now.durak is None else ()
        return next(filter(None, notices), None)

    def _news(self) -> str:
        now = self.player.now
        news = prompts.house_news(self.lang, now.view, self.player.names)
        return "\n".join(news) if now.durak is None else ""

    def _opening(self) -> str:
        dealt, now = self.player.follower.journal.dealt, self.player.now
        early = len(now.view.history) < 2 and now.durak is None
        if not (dealt and early):
            return ""
        again = [self.lang("Five of a suit: dealt again")] * bool(dealt.redeals)
        return "\n".join([*again, story.opening_text(self.lang, dealt, self.player.names)])

    def _own_turn(self, turn: Turn) -> Speech:
        lang, view = self.lang, turn.view
        invitations: list[str] = []
        buttons: list[tuple[str, str]] = []
        if isinstance(show := turn.of_kind(Show), Show):
            invitations.append(prompts.invitation(lang, view, show, keys.SHOW.name))
            buttons.append((prompts.choice_label(lang, view, show), keys.SHOW.action))
        if isinstance(exchange := turn.of_kind(Exchange), Exchange):
            invitations.append(prompts.invitation(lang, view, exchange, keys.EXCHANGE.name))
            buttons.append((lang("Exchange"), keys.EXCHANGE.action))
        if view.seat != view.defender and (cards := turn.all_of_rank()):
            buttons.append((cards_text(lang, cards), keys.ALL.action))
        plain = (
            (lang("Transfer"), keys.TRANSFER.action, Transfer),
            (lang("Take"), keys.TAKE.action, Take),
            (prompts.choice_label(lang, view, Pass(view.seat)), keys.DONE.action, Pass),
        )
        buttons += [(label, action) for label, action, kind in plain if turn.of_kind(kind)]
        return Speech(
            prompts.own_turn(lang, view, turn.legal),
            urgent=True,
            notice="\n".join(invitations),
            buttons=(*buttons,),
            invites=bool(invitations),
            on_turned=keys.EXCHANGE.action if exchange else "",
        )

    def _others_turn(self) -> Speech:
        lang, player, now = self.lang, self.player, self.player.now
        if player.sending and now.apart:
            cards = cards_text(lang, cards_needed(player.sending))
            return Speech(
                lang("Playing {cards}…").format(cards=cards) if cards else lang("Sending…")
            )
        asked = now.awaited or (now.view.attacker,)
        prompt = prompts.others_turn(lang, now.view, [player.names[seat] for seat in asked])
        notice, buttons = "", self._stand_in()
        if now.held and (held := cards_text(lang, cards_needed(now.held))):
            notice = lang("You add {cards} when your turn comes.").format(cards=held)
        elif player.may_skip and now.people:
            notice = lang("You are out. Watch the rest, or skip it.")
        if player.may_skip:
            buttons = ((lang("Skip to the result"), "enter"),)
        if self.slow and now.players[asked[0]].bot:
            prompt = lang("{name} is thinking…").format(name=player.names[asked[0]])
            notice = self.venue.delay() or notice
        return Speech(prompt, notice=notice, buttons=buttons)

    def _stand_in(self) -> Buttons:
        away = self.player.replaceable
        if away is None:
            return ()
        return ((self.lang("A bot for {name}").format(name=self.player.names[away]), "stand_in"),)

    def _ending(self) -> Speech:
        lang, now, names = self.lang, self.player.now, self.player.names
        ended, rules = self.player.follower.journal.ended, now.view.rules
        banner: Sequence[str] = [story.score_text(now.score, names, rules)]
        if ended and ended.epaulettes:
            banner = [story.epaulettes_text(lang, ended.epaulettes, names), *banner]
        if ended:
            banner = [story.outcome_text(lang, ended, names), *banner]
        if now.finished and rules.target > 1:
            banner = [story.winners_text(lang, now.score, names), *banner]
        for coach in self.coaches:
            banner = coach.banner(now, banner)
        prompt = lang("Game over") if now.finished else lang("Round over")
        if now.apart and now.awaited and now.seat not in now.awaited and not now.watching:
            prompt = prompts.waiting_for(lang, [names[seat] for seat in now.awaited])
        helps = all(coach.allows_help for coach in self.coaches)
        review = ((lang("Review"), "review"),) * (helps and self.venue.may_review())
        return Speech(
            prompt,
            True,
            buttons=(*self._stand_in(), *review),
            banner=tuple(banner),
            epaulettes=ended.epaulettes.cards if ended and ended.epaulettes else (),
        )
