// commander loads child_process for a feature that gridcheck does not use, and that takes ten milliseconds.
module.exports = new Proxy({}, { get: (_, name) => Reflect.get(process.getBuiltinModule("node:child_process"), name) });
