//! A UTC date.

use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// A UTC date, which daily challenges and streaks are based on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(Date);

impl Day {
    pub fn today() -> Self {
        Self(Offset::UTC.to_datetime(jiff::Timestamp::now()).date())
    }

    /// Returns the seed of this day's challenges: YYYYMMDD.
    pub fn to_seed(self) -> u64 {
        let [year, month, day] = [self.0.year(), self.0.month().into(), self.0.day().into()]
            .map(|part| u64::from(part.unsigned_abs()));
        year * 10_000 + month * 100 + day
    }

    pub fn is_day_after(self, earlier: Self) -> bool {
        earlier.0.tomorrow().is_ok_and(|next| next == self.0)
    }
}

impl Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self).map_err(|_| "a date is not written YYYY-MM-DD")
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}
