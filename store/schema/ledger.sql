CREATE TABLE live_forecasts ( -- Your data: forecasts and picks written before kickoff. Rows are only ever added.
  id INTEGER PRIMARY KEY, -- Counts up.
  model TEXT NOT NULL, -- A model's name, or pick:NAME.
  game_key TEXT NOT NULL, -- The game, wherever it moves to.
  season INTEGER NOT NULL, -- The game's season.
  made_at TEXT NOT NULL, -- When it was written.
  home_win_prob REAL CHECK (home_win_prob BETWEEN 0 AND 1), -- The home team's chance of winning; null for regression.
  home_margin REAL, -- Expected home points less visitor points.
  total REAL, -- Expected points by both teams; null if the model has no view.
  cover_prob REAL, -- The chance that the home team covers spread_line, given no push.
  over_prob REAL, -- The chance of going over total_line, given no push.
  spread_line REAL, -- The spread that it saw.
  total_line REAL, -- The over/under line that it saw.
  home_qb TEXT, -- The home starter that it rests on; null if the model ignores starters.
  away_qb TEXT, -- The visiting starter.
  home_qb_assumed INTEGER, -- 1 if no home starter was listed, so the usual one was assumed.
  away_qb_assumed INTEGER, -- The same for the visitor.
  loss_if_home_wins REAL, -- −ln(home_win_prob), stored because not every SQLite has ln().
  loss_if_away_wins REAL, -- −ln(1 − home_win_prob).
  home_team TEXT NOT NULL -- The team that was at home then.
);
CREATE INDEX live_forecasts_by_game ON live_forecasts (game_key, model, made_at);
CREATE INDEX live_forecasts_by_season ON live_forecasts (season);

CREATE TRIGGER live_forecasts_are_never_changed BEFORE UPDATE ON live_forecasts
BEGIN SELECT RAISE(ABORT, 'a live forecast is never changed'); END;

CREATE TRIGGER live_forecasts_are_never_deleted BEFORE DELETE ON live_forecasts
BEGIN SELECT RAISE(ABORT, 'a live forecast is never deleted'); END;

CREATE TRIGGER live_forecasts_are_never_replaced BEFORE INSERT ON live_forecasts
WHEN EXISTS (SELECT 1 FROM live_forecasts WHERE id = NEW.id)
BEGIN SELECT RAISE(ABORT, 'a live forecast is never replaced'); END;

CREATE TRIGGER live_forecasts_come_before_kickoff BEFORE INSERT ON live_forecasts
WHEN NOT EXISTS (SELECT 1 FROM games
                 WHERE game_key = NEW.game_key AND status = 'scheduled' AND kickoff > NEW.made_at)
BEGIN SELECT RAISE(ABORT, 'a live forecast is written before kickoff'); END;

CREATE TABLE derived_forecasts ( -- Each model on each game, from earlier weeks: a backtest if it is finished, else today's view.
  game_key TEXT NOT NULL, -- The game.
  model TEXT NOT NULL, -- The model.
  season INTEGER NOT NULL, -- The game's season.
  home_win_prob REAL CHECK (home_win_prob BETWEEN 0 AND 1), -- The home team's chance of winning; null for regression.
  home_margin REAL, -- Expected home points less visitor points.
  total REAL, -- Expected points by both teams; null if the model has no view.
  cover_prob REAL, -- The chance that the home team covers spread_line, given no push.
  over_prob REAL, -- The chance of going over total_line, given no push.
  spread_line REAL, -- The spread that it saw.
  total_line REAL, -- The over/under line that it saw.
  home_qb TEXT, -- The home starter that it rests on; null if the model ignores starters.
  away_qb TEXT, -- The visiting starter.
  home_qb_assumed INTEGER, -- 1 if no home starter was listed, so the usual one was assumed.
  away_qb_assumed INTEGER, -- The same for the visitor.
  loss_if_home_wins REAL, -- −ln(home_win_prob), stored because not every SQLite has ln().
  loss_if_away_wins REAL, -- −ln(1 − home_win_prob).
  PRIMARY KEY (season, model, game_key)
) WITHOUT ROWID;
CREATE INDEX derived_forecasts_by_game ON derived_forecasts (game_key);

CREATE VIEW forecasts ( -- Every live forecast, revisions included, and every backtest.
  model, -- A model's name, or pick:NAME.
  game_id, -- The game.
  game_key, -- The game's stable key.
  season, -- Its season.
  week, -- Its week.
  kind, -- live or backtest. Never add the two together.
  made_at, -- When a live forecast was written; null for a backtest.
  home_win_prob, -- The home team's chance of winning; null for regression.
  home_margin, -- Expected home points less visitor points.
  total, -- Expected points by both teams; null if the model has no view.
  cover_prob, -- The chance that the home team covers spread_line, given no push.
  over_prob, -- The chance of going over total_line, given no push.
  spread_line, -- The spread that it saw.
  total_line, -- The over/under line that it saw.
  home_qb, -- The home starter that it rests on; null if the model ignores starters.
  away_qb, -- The visiting starter.
  home_qb_assumed, -- 1 if no home starter was listed, so the usual one was assumed.
  away_qb_assumed, -- The same for the visitor.
  loss_if_home_wins, -- −ln(home_win_prob), stored because not every SQLite has ln().
  loss_if_away_wins, -- −ln(1 − home_win_prob).
  counts -- 1 for a backtest, and for the last live forecast before the actual kickoff.
) AS
-- A source can change which side of a playoff game is at home; the forecast follows its team.
SELECT f.model, g.game_id, g.game_key, g.season, g.week, 'live', f.made_at,
  iif(f.home_team = g.home_team, f.home_win_prob, 1 - f.home_win_prob),
  iif(f.home_team = g.home_team, f.home_margin, -f.home_margin),
  f.total,
  iif(f.home_team = g.home_team, f.cover_prob, 1 - f.cover_prob),
  f.over_prob,
  iif(f.home_team = g.home_team, f.spread_line, -f.spread_line),
  f.total_line,
  iif(f.home_team = g.home_team, f.home_qb, f.away_qb),
  iif(f.home_team = g.home_team, f.away_qb, f.home_qb),
  iif(f.home_team = g.home_team, f.home_qb_assumed, f.away_qb_assumed),
  iif(f.home_team = g.home_team, f.away_qb_assumed, f.home_qb_assumed),
  iif(f.home_team = g.home_team, f.loss_if_home_wins, f.loss_if_away_wins),
  iif(f.home_team = g.home_team, f.loss_if_away_wins, f.loss_if_home_wins),
  g.status <> 'cancelled' AND f.id IS (
    SELECT id FROM live_forecasts
    WHERE game_key = f.game_key AND model = f.model AND made_at < g.kickoff
    ORDER BY made_at DESC, id DESC LIMIT 1)
FROM live_forecasts AS f JOIN games AS g USING (game_key)
UNION ALL
SELECT f.model, g.game_id, g.game_key, g.season, g.week, 'backtest', NULL,
  f.home_win_prob, f.home_margin, f.total, f.cover_prob, f.over_prob, f.spread_line, f.total_line,
  f.home_qb, f.away_qb, f.home_qb_assumed, f.away_qb_assumed,
  f.loss_if_home_wins, f.loss_if_away_wins, 1
FROM games AS g JOIN derived_forecasts AS f USING (season, game_key)
WHERE g.status = 'final';

CREATE VIEW counted_forecasts ( -- The one forecast that counts for each model, game and kind, with the result if there is one.
  model, -- A model's name, or pick:NAME.
  game_id, -- The game.
  game_key, -- The game's stable key.
  season, -- Its season.
  week, -- Its week.
  kind, -- live or backtest. Never add the two together.
  made_at, -- When a live forecast was written; null for a backtest.
  home_win_prob, -- The home team's chance of winning; null for regression.
  home_margin, -- Expected home points less visitor points.
  total, -- Expected points by both teams; null if the model has no view.
  cover_prob, -- The chance that the home team covers spread_line, given no push.
  over_prob, -- The chance of going over total_line, given no push.
  spread_line, -- The spread that it saw.
  total_line, -- The over/under line that it saw.
  home_qb, -- The home starter that it rests on; null if the model ignores starters.
  away_qb, -- The visiting starter.
  home_qb_assumed, -- 1 if no home starter was listed, so the usual one was assumed.
  away_qb_assumed, -- The same for the visitor.
  loss_if_home_wins, -- −ln(home_win_prob), stored because not every SQLite has ln().
  loss_if_away_wins, -- −ln(1 − home_win_prob).
  gameday, -- The date in US Eastern time.
  home_team, -- The home team.
  away_team, -- The visitor.
  home_score, -- The home team's points; null until the game is final.
  away_score, -- The visitor's points.
  normalized_score, -- Elo's score for the winner.
  closing_spread, -- The game's latest spread.
  closing_total, -- Its latest over/under line.
  in_sample -- 1 for a backtest on a season that the model's parameters were fitted on.
) AS
SELECT f.model, f.game_id, f.game_key, f.season, f.week, f.kind, f.made_at,
  f.home_win_prob, f.home_margin, f.total, f.cover_prob, f.over_prob, f.spread_line, f.total_line,
  f.home_qb, f.away_qb, f.home_qb_assumed, f.away_qb_assumed,
  f.loss_if_home_wins, f.loss_if_away_wins,
  g.gameday, g.home_team, g.away_team, g.home_score, g.away_score, g.normalized_score,
  g.spread_line, g.total_line,
  f.kind = 'backtest' AND EXISTS (
    SELECT 1 FROM models AS m WHERE m.model = f.model AND f.season BETWEEN fitted_from AND fitted_to)
FROM forecasts AS f JOIN games AS g USING (game_key)
WHERE f.counts;
