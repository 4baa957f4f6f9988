"""The `full` model: the situation, the pre-game edge, and who receives after halftime."""

from typing import Self

import msgspec
import numpy as np

from models.games import Floats
from models.ingame import regulation
from models.ingame.network import Network
from models.ingame.overtime import Drives
from models.ingame.situations import OVERTIME, Situations
from models.ingame.snaps import Snaps

LEAST_CHANCE = 0.0001  # only the final whistle makes a result certain


class Full(msgspec.Struct, frozen=True):
    networks: list[Network]
    drives: Drives

    @classmethod
    def fit(cls, snaps: Snaps) -> Self:
        snaps = snaps[snaps.situations.qtr < OVERTIME]
        s = snaps.situations
        ending = np.where(snaps.overtime, regulation.before_the_toss(s.edge), snaps.won)
        networks = regulation.fit(s, snaps.game, snaps.side, ending)
        return cls(networks, Drives.fit(s, snaps.drive_points))

    def predict(self, situations: Situations) -> Floats:
        overtime = situations.qtr >= OVERTIME
        prob = np.empty(len(overtime))
        prob[~overtime] = regulation.predict(self.networks, situations[~overtime])
        prob[overtime] = self.drives.predict(situations[overtime])
        return prob.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
