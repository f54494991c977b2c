// The server writes times in UTC, so that one rendering serves every reader.
Trek.onPage(() => {
  for (const time of Trek.all("time[data-local]")) {
    const [at, isMoment] = [new Date(time.dateTime), time.dataset.local === "moment"];
    const isToday = isMoment && at.toDateString() === new Date().toDateString();
    time.textContent = at.toLocaleString([], { dateStyle: isToday ? undefined : "medium", timeStyle: isMoment ? "short" : undefined });
    delete time.dataset.local;
  }
});
