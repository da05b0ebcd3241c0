"""The play screen's prompt bar: the presenter's words, the keyboard's own, and the buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from durak_tui.engine.moves import Exchange, Pass, Show, Take, Transfer, cards_needed
from durak_tui.present.scene import Buttons, PromptBar
from durak_tui.text import log, prompts
from durak_tui.text.cards import cards_text
from durak_tui.text.language import Language
from durak_tui.tui.play import keys
from durak_tui.tui.play.coach import Coach, Notice, Offer
from durak_tui.tui.play.controller import SeatController
from durak_tui.tui.play.game_source import GameSource
from durak_tui.tui.play.selection import CardSelection


class PromptBarBuilder(NamedTuple):
    lang: Language
    controller: SeatController
    source: GameSource
    coaches: Sequence[Coach]
    offers: Sequence[Offer]
    slow: bool
    """Whether the last move was a noticeable while ago."""

    def prompt_bar(self) -> PromptBar:
        controller, lang = self.controller, self.lang
        paced, now = controller.paced, controller.now
        if paced.finished_bout:
            return PromptBar(controller.presenter.bout_prompt(paced.finished_bout))
        if now.durak is not None:
            prompt_bar = self._ending()
        elif selection := controller.selection:
            prompt_bar = self._own_turn(selection)
        elif controller.curtained:
            prompt = lang("Pass the keyboard to {name}").format(name=controller.names[now.seat])
            prompt_bar = PromptBar(prompt, True, buttons=((lang("Show my cards"), "enter"),))
        else:
            prompt_bar = self._others_turn()
        offered = tuple(
            (o.label[:1].upper() + o.label[1:], f"offer({o.key!r})")
            for o in self.offers
            if o.button
        )
        prompt_bar = prompt_bar._replace(buttons=(*offered, *prompt_bar.buttons))
        if notice := self._notice():
            return prompt_bar._replace(notice=notice.text, alarm=notice.alarm, invites=False)
        return prompt_bar._replace(notice=prompt_bar.notice or self._news() or self._opening())

    def _notice(self) -> Notice | None:
        now = self.controller.now
        if problem := self.source.problem():
            return Notice(problem, alarm=True)
        if stalled := self.controller.presenter.stalled:
            return Notice(stalled, alarm=True)
        if self.controller.notice.text:
            return self.controller.notice
        notices = (coach.notice(now) for coach in self.coaches) if now.durak is None else ()
        return next(filter(None, notices), None)

    def _news(self) -> str:
        now = self.controller.now
        news = prompts.house_news(self.lang, now.view, self.controller.names)
        return "\n".join(news) if now.durak is None else ""

    def _opening(self) -> str:
        dealt, now = self.controller.paced.told.dealt, self.controller.now
        early = len(now.view.history) < 2 and now.durak is None
        if not (dealt and early):
            return ""
        again = [self.lang("Five of a suit: dealt again")] * bool(dealt.redeals)
        return "\n".join([*again, self.controller.presenter.latest([dealt])])

    def _own_turn(self, selection: CardSelection) -> PromptBar:
        lang, view = self.lang, selection.view
        invitations: list[str] = []
        buttons: list[tuple[str, str]] = []
        if isinstance(show := selection.of_kind(Show), Show):
            invitations.append(prompts.invitation(lang, view, show, keys.SHOW.name))
            buttons.append((prompts.choice_label(lang, view, show), keys.SHOW.action))
        if isinstance(exchange := selection.of_kind(Exchange), Exchange):
            invitations.append(prompts.invitation(lang, view, exchange, keys.EXCHANGE.name))
            buttons.append((lang("Exchange"), keys.EXCHANGE.action))
        if view.seat != view.defender and (cards := selection.all_of_rank()):
            buttons.append((cards_text(lang, cards), keys.ALL.action))
        if selection.of_kind(Transfer):
            buttons.append((lang("Transfer"), keys.TRANSFER.action))
        for kind, key in ((Take, keys.TAKE), (Pass, keys.DONE)):
            if choice := selection.menu.of_kind(kind):
                buttons.append((choice.label, key.action))
        return PromptBar(
            self.controller.presenter.prompt,
            urgent=True,
            notice="\n".join(invitations),
            buttons=(*buttons,),
            invites=bool(invitations),
            on_turned=keys.EXCHANGE.action if exchange else "",
        )

    def _others_turn(self) -> PromptBar:
        lang, controller, now = self.lang, self.controller, self.controller.now
        if controller.sending and now.apart:
            cards = cards_text(lang, cards_needed(controller.sending))
            return PromptBar(
                lang("Playing {cards}…").format(cards=cards) if cards else lang("Sending…")
            )
        asked = now.awaited or (now.view.attacker,)
        prompt, notice = controller.presenter.others_prompt, controller.presenter.held
        buttons = self._stand_in()
        if not notice and controller.may_skip and now.people:
            notice = lang("You are out. Watch the rest, or skip it.")
        if controller.may_skip:
            buttons = ((lang("Skip to the result"), "enter"),)
        if self.slow and now.players[asked[0]].bot:
            prompt = lang("{name} is thinking…").format(name=controller.names[asked[0]])
            notice = self.source.delay() or notice
        return PromptBar(prompt, notice=notice, buttons=buttons)

    def _stand_in(self) -> Buttons:
        away = self.controller.replaceable
        if away is None:
            return ()
        return (
            (self.lang("A bot for {name}").format(name=self.controller.names[away]), "stand_in"),
        )

    def _ending(self) -> PromptBar:
        lang, presenter = self.lang, self.controller.presenter
        now, ending = presenter.now, presenter.ending
        told = (ending.winners, ending.outcome, ending.epaulettes) if ending else ()
        score = log.score_text(now.score, presenter.names, now.view.rules)
        banner: Sequence[str] = [*filter(None, told), score]
        for coach in self.coaches:
            banner = coach.banner(now, banner)
        helps = all(coach.allows_help for coach in self.coaches)
        review = ((lang("Review"), "review"),) * (helps and self.source.may_review())
        return PromptBar(
            presenter.prompt,
            True,
            buttons=(*self._stand_in(), *review),
            banner=tuple(banner),
            epaulettes=ending.worn if ending else (),
        )
