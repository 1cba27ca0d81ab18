"""A thin layer over HiGHS. Terms are (variable, coefficient) pairs."""

from collections import Counter
from itertools import accumulate

import highspy

INFINITY = highspy.kHighsInf
OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.0,
    # On models this small the heuristic takes longer than the solve.
    "mip_heuristic_run_feasibility_jump": False,
}


def times(coefficient, variables):
    return [(variable, coefficient) for variable in variables]


class Model:
    def __init__(self):
        self.bounds = []
        self.rows = []

    def integer(self, upper, lower=0):
        self.bounds.append((lower, upper))
        return len(self.bounds) - 1

    def require(self, terms, *, at_least=-INFINITY, at_most=INFINITY):
        row = Counter()
        for variable, coefficient in terms:
            row[variable] += coefficient
        self.rows.append((row, at_least, at_most))

    def require_equal(self, terms, total):
        self.require(terms, at_least=total, at_most=total)

    def maximise(self, objective):
        """Return the optimum of a {variable: weight} objective, or None if nothing is feasible."""
        solver = highspy.Highs()
        for option, value in OPTIONS.items():
            solver.setOptionValue(option, value)
        solver.passModel(self._program(objective))
        solver.run()
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        if status != highspy.HighsModelStatus.kOptimal:
            raise RuntimeError(f"HiGHS stopped with {status}")
        values = solver.getSolution().col_value
        return sum(weight * round(values[variable]) for variable, weight in objective.items())

    def _program(self, objective):
        program = highspy.HighsLp()
        program.sense_ = highspy.ObjSense.kMaximize
        program.num_col_, program.num_row_ = len(self.bounds), len(self.rows)
        program.col_cost_ = [objective.get(variable, 0) for variable in range(len(self.bounds))]
        program.col_lower_, program.col_upper_ = zip(*self.bounds, strict=True)
        program.integrality_ = [highspy.HighsVarType.kInteger] * len(self.bounds)
        rows, program.row_lower_, program.row_upper_ = zip(*self.rows, strict=True)
        matrix = program.a_matrix_
        matrix.format_ = highspy.MatrixFormat.kRowwise
        matrix.start_ = list(accumulate(map(len, rows), initial=0))
        matrix.index_ = [variable for row in rows for variable in row]
        matrix.value_ = [coefficient for row in rows for coefficient in row.values()]
        return program
