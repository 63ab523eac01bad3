declare module "plotly.js-cartesian-dist-min" {
  const plotly: {
    newPlot(element: HTMLElement, data: object[], layout: object, options: object): Promise<unknown>;
    purge(element: HTMLElement): void;
  };
  export default plotly;
}
