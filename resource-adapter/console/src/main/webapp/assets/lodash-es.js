// What dagre takes from lodash-es. That has a file for each of 640 functions, and lodash has them all in one.
import "./webjars/lodash/4.18.1/lodash.min.js";

export const {
  clone, cloneDeep, constant, defaults, each, filter, find, flatten, forEach, forIn, forOwn, has, isArray, isEmpty,
  isFunction, isUndefined, keys, last, map, mapValues, max, merge, min, minBy, now, pick, range, reduce, size, sortBy,
  transform, union, uniqueId, values, zipObject,
} = globalThis._;
