//! The nearest name to a misspelt one.

/// Longer names are not compared: the distance takes quadratic time.
const MAX_NAME_BYTES: usize = 128;

/// The candidate closest to `name`, if a typing mistake could explain the difference.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_NAME_BYTES {
        return None;
    }
    let name = name.to_lowercase();
    let length = name.chars().count();
    let allowed = length.div_ceil(3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= MAX_NAME_BYTES && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

/// "; did you mean `x`?", or nothing, to end a message with.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, candidates).map_or_else(String::new, |found| format!("; did you mean `{found}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        let names = ["IsNearBase", "IsNearRes", "hp"];
        assert_eq!(nearest("isneerbase", names), Some("IsNearBase"));
        assert_eq!(nearest("hq", names), Some("hp"));
        assert_eq!(nearest("stamina", names), None);
    }
}
