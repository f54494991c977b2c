// The server writes times in UTC, so that one rendering serves every reader.

const FORMATS = {
  day: new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }),
  moment: new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }),
};

document.addEventListener("trek:page", () => {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = FORMATS[time.dataset.local].format(new Date(time.dateTime));
  }
});
