"""The matchup and the forecast, which stay open beside the window."""

from odd_tracker.ui.fight.frame import Frame


def matchup(frame: Frame) -> None:
    from odd_tracker.ui.fight.dialogs.matchup_dialog import MatchupDialog

    frame.beside("matchup", lambda: MatchupDialog(frame.desk, frame))


def forecast(frame: Frame) -> None:
    from odd_tracker.ui.fight.dialogs.forecast_dialog import ForecastDialog

    frame.beside("forecast", lambda: ForecastDialog(frame.desk, frame))
