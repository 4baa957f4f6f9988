# These are the defaults. docs/configuration.md has every setting.
schedule:                          # crontab syntax
  - "0 7 * * tue"                  # the weekly run
  - "0 11 * * thu,sat,sun"         # refresh lines and quarterbacks
timezone: America/New_York
sources:                           # null turns a source off
  pfr: https://www.pro-football-reference.com
  nflverse: https://github.com/nflverse/nflverse-data/releases/download
simulations: 100000
