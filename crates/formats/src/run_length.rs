//! Run lengths in boards: `4#` is `####`, and `2(#-)` is `#-#-`.

const MAX_NESTING: usize = 32;

enum Token {
    Symbol(char),
    Open,
    Close,
}

/// Gives each token to `take` with its count. `None` if a count is 0 or counts nothing.
fn scan(text: &str, mut take: impl FnMut(Token, usize) -> Option<()>) -> Option<()> {
    let mut count: Option<usize> = None;
    for character in text.chars() {
        if let Some(digit) = character.to_digit(10) {
            let tens = count.unwrap_or(0).saturating_mul(10);
            count = Some(tens.saturating_add(digit as usize));
            continue;
        }
        let token = match (character, count) {
            (_, Some(0)) | (')', Some(_)) => return None,
            ('(', _) => Token::Open,
            (')', _) => Token::Close,
            _ => Token::Symbol(character),
        };
        take(token, count.take().unwrap_or(1))?;
    }
    count.is_none().then_some(())
}

/// How many characters `text` unfolds to, found without unfolding it. `None` if it is malformed.
pub(crate) fn measure(text: &str) -> Option<usize> {
    let mut length = 0usize;
    // Each open group's length so far and count, until they are too many to be anything but huge.
    let mut groups = Vec::new();
    let mut too_deep = false;
    scan(text, |token, count| {
        match token {
            _ if too_deep => {}
            Token::Symbol(_) => length = length.saturating_add(count),
            Token::Open if groups.len() == MAX_NESTING => too_deep = true,
            Token::Open => groups.push((std::mem::take(&mut length), count)),
            Token::Close => {
                let (before, repeats) = groups.pop()?;
                length = length.saturating_mul(repeats).saturating_add(before);
            }
        }
        Some(())
    })?;
    if too_deep {
        return Some(usize::MAX);
    }
    groups.is_empty().then_some(length)
}

/// Unfolds text that [`measure`] has found to be small. `None` if it is malformed.
pub(crate) fn unfold(text: &str) -> Option<String> {
    measure(text)?;
    let mut unfolded = String::new();
    let mut groups = Vec::new();
    scan(text, |token, count| {
        match token {
            Token::Symbol(symbol) => unfolded.extend(std::iter::repeat_n(symbol, count)),
            Token::Open => groups.push((unfolded.len(), count)),
            Token::Close => {
                let (start, repeats) = groups.pop()?;
                let group = unfolded.split_off(start);
                unfolded.push_str(&group.repeat(repeats));
            }
        }
        Some(())
    })?;
    Some(unfolded)
}
