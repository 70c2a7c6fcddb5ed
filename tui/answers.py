"""Which screen shows the answer to a question."""

from textual.screen import Screen

from phasekeeper.language.forecast_answers import Forecasting, Shifting
from phasekeeper.projections.comparison import Comparison
from phasekeeper.projections.explanation import Explanation
from phasekeeper.projections.matchups import Matchups
from phasekeeper.projections.statistics import Statistics
from phasekeeper.projections.trail import Trail
from phasekeeper.session import Reply, Session
from phasekeeper.tui.audit.statistics import StatisticsPanel
from phasekeeper.tui.audit.trail import AuditPanel
from phasekeeper.tui.audit.whatif import WhatIfPanel
from phasekeeper.tui.draft import Draft
from phasekeeper.tui.forecast.matchups import MatchupsPanel
from phasekeeper.tui.forecast.panel import ForecastPanel
from phasekeeper.tui.kit import Kit, Screens
from phasekeeper.tui.paint import line
from phasekeeper.tui.panel import Page
from phasekeeper.tui.why import why_panel

SCREENS: Screens = {
    Explanation: lambda session, _, found: why_panel(session.history, found),
    Comparison: WhatIfPanel,
    Forecasting: ForecastPanel,
    Shifting: lambda session, question, job: WhatIfPanel(session, question, job.found, job.asked),
    Matchups: lambda _session, _, found: MatchupsPanel(found),
    Statistics: lambda _session, _, found: StatisticsPanel(found),
    Trail: lambda session, _, found: AuditPanel(session.history, found),
}


def screen_for(session: Session, kit: Kit, question: str, reply: Reply) -> Screen[Draft | None]:
    if screen := {**SCREENS, **kit.screens()}.get(type(reply.subject)):
        return screen(session, question, reply.subject)
    return Page(question, [line(text) for text in reply.lines])
