// The survey's worker in JavaScript. `interfaces.Host` says what it is asked.
/* global Java, mom, console */

const System = Java.type("java.lang.System");
const requests = new (Java.type("java.util.Scanner"))(System.in, "UTF-8");

/** @type {() => unknown} */
let work = () => null;

while (requests.hasNextLine()) {
  const request = JSON.parse(requests.nextLine());
  if (request) {
    const [source, folder, size] = request;
    const workload = mom.eval(source, { folder });
    const given = workload.input(size);
    work = () => workload.work(given);
    console.log(0);
  } else {
    const start = System.nanoTime();
    work();
    console.log((System.nanoTime() - start) / 1e9);
  }
}
