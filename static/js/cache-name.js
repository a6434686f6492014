/** Other sites may share the origin, and so may other copies of this one. */
export const cacheName = (scope) => `parlour:${scope}`;
