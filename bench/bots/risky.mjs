// `risk` is its appetite for it: above 0 it likes a wide spread of final scores, and below 0 it shuns one.
export default ({ planner, solver, params }) =>
  planner.agent((end, view) => {
    const gain = solver.expected(end) - solver.expected(view);
    return params.risk === 0 ? gain : Math.expm1((params.risk * gain) / 10) / params.risk;
  });
