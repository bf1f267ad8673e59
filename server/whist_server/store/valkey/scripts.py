"""What runs inside Valkey, each script as one indivisible step.

The `#!lua` line makes Valkey refuse a script whole, before its first write, when it is out of
memory, read-only or unable to save.
"""

import hashlib

from ..interface import DEALS_KEPT
from .keys import CHANNEL

# A checkpoint leaves this many entries standing, so that a node that lags can still follow.
ENTRIES_KEPT = 64


class Script:
    def __init__(self, *parts: str) -> None:
        self.source = "#!lua\n" + "".join(parts)
        self.sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest().encode()


_CLOCK = """
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
"""

_TABLE = rf"""
local log, roster_key, deals, tables, leases = unpack(KEYS)
local code, me = ARGV[1], ARGV[2]

local function tell_others(roster, news)
  for name in string.gmatch(roster, '\n(%S+)') do
    if name ~= me then redis.call('PUBLISH', '{CHANNEL}' .. name, news) end
  end
end

local function touch(keep)
  local time = now()
  for i = 1, 3 do redis.call('PEXPIREAT', KEYS[i], time + keep) end
  if redis.call('EXISTS', log) == 1 then redis.call('ZADD', tables, time, code) end
end
"""

# Puts this node's line in the roster (nil takes it out), and drops nodes whose lease has run out.
# A name is a process and the number of its connection. The new number changes the stamp, which
# fences off any append still on its way over the old connection.
_ATTEND = r"""
local function attend(own_line, lease)
  local old, lines, since = redis.call('GET', roster_key) or '', {}, now() - lease
  local my_process, my_number = string.match(me, '(.*)%.(%d+)')
  for line, name in string.gmatch(old, '\n((%S+)[^\n]*)') do
    local process, number = string.match(name, '(.*)%.(%d+)')
    if line == own_line then
      lines[#lines + 1], own_line = line, nil
    elseif process == my_process then
      if tonumber(number) > tonumber(my_number) then return old end
    elseif tonumber(redis.call('ZSCORE', leases, name) or 0) > since then
      lines[#lines + 1] = line
    end
  end
  lines[#lines + 1] = own_line
  if #lines == 0 then
    redis.call('DEL', roster_key)
    return ''
  end
  local body = '\n' .. table.concat(lines, '\n')
  local roster = string.sub(redis.sha1hex(body), 1, 12) .. body
  if roster ~= old then
    redis.call('SET', roster_key, roster)
    tell_others(roster, 'roster ' .. code .. ' ' .. roster)
  end
  return roster
end
"""

# Compare-and-append: 1 if the log and the roster are as the node knows them, else 0.
# XADD's own check won't do, since it lets any greater id pass, after a lost tail too.
APPEND = Script(
    _CLOCK,
    _TABLE,
    f"""
local stamp, last_mark, mark, entry, keep, checkpoint, number, record = unpack(ARGV, 3)
local roster = redis.call('GET', roster_key) or ''
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if string.sub(roster, 1, 12) ~= stamp or (last and last[2][2] or '') ~= last_mark then
  return 0
end
if not mark then return 1 end

local id = ((last and string.match(last[1], '%d+') or 0) + 1) .. '-0'
if checkpoint and checkpoint ~= '' then
  redis.call('XADD', log, 'MAXLEN', {ENTRIES_KEPT + 1}, id, 'm', mark, 'e', entry, 'c', checkpoint)
else
  redis.call('XADD', log, id, 'm', mark, 'e', entry)
end
tell_others(roster, 'entry ' .. code .. ' ' .. last_mark .. ' ' .. mark .. ' ' .. entry)
if number then
  redis.call('HSET', deals, number, record)
  redis.call('HDEL', deals, number - {DEALS_KEPT})
end
if keep then touch(keep) end
return 1
""",
)

# Announces the node's players, and answers with the roster and what the node lacks of the log:
# 'more' and the marks and entries after its own; or, if the log doesn't continue the node's copy,
# 'all' and the table from its last checkpoint; or 'none'.
SYNC = Script(
    _CLOCK,
    _TABLE,
    _ATTEND,
    """
local keep, lease, line, position, mark = unpack(ARGV, 3)

local function continuation()
  local rows, more = redis.call('XRANGE', log, position, '+'), {}
  if not rows[1] or rows[1][2][2] ~= mark then return nil end
  for i = 2, #rows do
    if rows[i][1] ~= (position + i - 1) .. '-0' then return nil end
    more[i - 1] = {rows[i][2][2], rows[i][2][4]}
  end
  return {'more', more}
end

local function everything()
  local rows, entries = redis.call('XREVRANGE', log, '+', '-'), {}
  if not rows[1] then return {'none'} end
  local last = tonumber(string.match(rows[1][1], '%d+'))
  for i, row in ipairs(rows) do
    if row[1] ~= (last - i + 1) .. '-0' then break end
    if row[2][6] then
      local used = tonumber(redis.call('ZSCORE', tables, code) or now())
      return {'all', last, rows[1][2][2], used, row[2][6], entries}
    end
    table.insert(entries, 1, row[2][4])
  end
  error('the log has a gap')
end

local lacking = mark ~= '' and continuation() or everything()
local roster = attend(line, lease)
touch(keep)
return {roster, lacking}
""",
)

LEAVE = Script(
    _CLOCK,
    _TABLE,
    _ATTEND,
    """
attend(nil, ARGV[4])
touch(ARGV[3])
return 1
""",
)

# Renews a node's lease. Answers with the stored format and, if that is the node's own: whether
# the lease had run out, the number of tables, the live nodes, and the quiet ones among them.
BEAT = Script(
    _CLOCK,
    """
local format_key, leases, tables = unpack(KEYS)
local format, me, keep, lease, quiet, returning = unpack(ARGV)
local stored = redis.call('SET', format_key, format, 'NX', 'GET') or format
if stored ~= format then return {stored} end

local time = now()
local lapsed = tonumber(redis.call('ZSCORE', leases, me) or 0) <= time - lease
-- If nobody at all could renew, Valkey was away, and that time isn't held against anybody.
local newest = redis.call('ZRANGE', leases, -1, -1, 'WITHSCORES')[2]
local outage = time - quiet - (newest or time)
if returning == '1' and outage > 0 then
  for _, name in ipairs(redis.call('ZRANGE', leases, 0, -1)) do
    redis.call('ZINCRBY', leases, outage, name)
  end
end
redis.call('ZADD', leases, time, me)
redis.call('ZREMRANGEBYSCORE', leases, '-inf', time - lease)
redis.call('ZREMRANGEBYSCORE', tables, '-inf', time - keep)
return {
  stored,
  lapsed and 1 or 0,
  redis.call('ZCARD', tables),
  redis.call('ZRANGE', leases, 0, -1),
  redis.call('ZRANGE', leases, '-inf', time - quiet, 'BYSCORE'),
}
""",
)

ALL = (APPEND, SYNC, LEAVE, BEAT)
