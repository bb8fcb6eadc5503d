"""Words that cannot, or should not, name a field in C# or C++."""

C_SHARP = """abstract add alias and as ascending async await base bool break by byte case catch char
checked class const continue decimal default delegate descending do double dynamic else enum equals
event explicit extern false field file finally fixed float for foreach from get global goto group if
implicit in init int interface internal into is join let lock long nameof namespace new not null
object on operator or orderby out override params partial private protected public readonly record
ref remove required return sbyte scoped sealed select set short sizeof stackalloc static string
struct switch this throw true try typeof uint ulong unchecked unsafe ushort using value var virtual
void volatile when where while with yield"""

C_PLUS_PLUS = """alignas alignof and_eq asm auto bitand bitor char8_t char16_t char32_t co_await
co_return co_yield compl concept const_cast consteval constexpr constinit decltype delete
dynamic_cast export final friend import inline module mutable noexcept not_eq nullptr or_eq register
reinterpret_cast requires signed static_assert static_cast template thread_local typedef typeid
typename union unsigned wchar_t xor xor_eq"""

COMMON_MACROS = "check ensure max min verify"

KEYWORDS = set(f"{C_SHARP} {C_PLUS_PLUS} {COMMON_MACROS}".split())
