export const playerLayer = 1;
export const walkerLayer = 2;
export const ghostLayer = 4;
export const doorLayer = 8;
export const enemyLayers = walkerLayer | ghostLayer;
