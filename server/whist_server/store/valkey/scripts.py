"""What runs inside Valkey, each script as one indivisible step.

The `#!lua` line makes Valkey refuse a script whole, before its first write, when it is read-only
or unable to save. When it is out of memory it refuses only those that ask for that with `grows`.
Lists of stored bytes in an answer are wrapped, so that none can be taken for a node's news.
"""

import hashlib

from ..interface import FORMAT, FREED_AT_ONCE
from . import lua

Word = bytes | str | int | float
Command = tuple[Word, ...]

# A snapshot leaves this many entries standing, so that a node that lags can still follow.
ENTRIES_KEPT = 64
_SWEPT_AT_ONCE = 100
# A store whose clock is further behind a node's than this was restored under the node.
_RESTORED_MS = 3_600_000

ALL: list["Script"] = []


class Script:
    def __init__(self, *parts: str, grows: bool = False) -> None:
        self.source = ("#!lua\n" if grows else "#!lua flags=allow-oom\n") + "".join(parts)
        self._sha = hashlib.sha1(self.source.encode(), usedforsecurity=False).hexdigest().encode()
        ALL.append(self)

    def __call__(self, *arguments: Word) -> Command:
        return (b"EVALSHA", self._sha, b"0", *arguments)


# Compare-and-append: 1 if the log and the roster are as the node knows them, else 0.
# XADD's own check won't do, since it lets any greater id pass, after a lost tail too.
_APPEND = f"""{lua.TELL}
local name, me, stamp, last_mark, mark, entry, has_snapshot, snapshot, scrub = unpack(ARGV, 1, 9)
local log, roster = 'whist:log:' .. name, redis.call('GET', 'whist:roster:' .. name) or ''
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if string.sub(roster, 1, 12) ~= stamp or (last and last[2][2] or '') ~= last_mark then
  return 0
end
if not mark then return 1 end

local id = ((last and string.match(last[1], '%d+') or 0) + 1) .. '-0'
if has_snapshot ~= '1' then
  redis.call('XADD', log, id, 'm', mark, 'e', entry)
elseif scrub == '1' then
  -- Trimming only marks entries as deleted, and their bytes would be saved again.
  redis.call('UNLINK', log)
  redis.call('XADD', log, id, 'm', mark, 'e', '', 's', snapshot)
  redis.call('HINCRBY', 'whist:scrub', 'wanted', 1)
else
  redis.call('XADD', log, 'MAXLEN', {ENTRIES_KEPT + 1}, id, 'm', mark, 'e', entry, 's', snapshot)
end
tell_others(roster, me, 'entry ' .. name .. ' ' .. last_mark .. ' ' .. mark .. ' ' .. entry)
if not has_snapshot then return 1 end
{lua.TOUCH}{lua.UNLIST}
local kind, now, keep, expendable = unpack(ARGV, 10, 13)
local about, records = 'whist:about:' .. name, 'whist:records:' .. name
if has_snapshot == '1' then
  unlist(kind, name)
  redis.call('HSET', about, 'kind', kind)
  redis.call('HDEL', about, 'keep', 'expendable')
  if keep ~= '' then redis.call('HSET', about, 'keep', keep) end
  if expendable == '1' then redis.call('HSET', about, 'expendable', 1) end
  touch(name, now)
end
for i = 14, #ARGV, 4 do
  local change, key, rank, value = unpack(ARGV, i, i + 3)
  if change == 'record' then
    redis.call('HSET', records, key, value)
  elseif change == 'no record' then
    redis.call('HDEL', records, key)
  elseif change == 'rank' then
    redis.call('HSET', about, 'index:' .. key, value)
    redis.call('ZADD', 'whist:index:' .. key, rank, name)
  else
    redis.call('HDEL', about, 'index:' .. key)
    redis.call('ZREM', 'whist:index:' .. key, name)
  end
end
return 1
"""
APPEND = Script(_APPEND, grows=True)
# For the check alone, and for a write that scrubs, which is a way of deleting.
APPEND_EVEN_IF_FULL = Script(_APPEND)
# Refused wherever an append would be.
PROBE = Script("return 1", grows=True)

# Announces who is connected to the node, and answers with the roster and what the node lacks of
# the log: 'more' and the marks and entries after its own; or, if the log doesn't continue the
# node's copy, 'all' and the log from its last snapshot; or 'none'.
SYNC = Script(
    lua.TOUCH,
    lua.SET_PRESENCE,
    lua.LOAD,
    """
local name, me, now, renew, line, position, mark = unpack(ARGV)

local function continuation()
  local rows, more = redis.call('XRANGE', 'whist:log:' .. name, position, '+'), {}
  if not rows[1] or rows[1][2][2] ~= mark then return nil end
  for i = 2, #rows do
    if rows[i][1] ~= (position + i - 1) .. '-0' then return nil end
    more[i - 1] = {rows[i][2][2], rows[i][2][4]}
  end
  return {'more', more}
end

local lacking = mark ~= '' and continuation() or load_log(name, now)
if renew == '1' then touch(name, now) end
redis.call('SADD', 'whist:open:' .. me, name)
redis.call('ZADD', 'whist:leases', 'NX', 0, me)  -- so that a beat clears up after any node
return {set_presence(name, me, line), lacking}
""",
)

LEAVE = Script(
    lua.TOUCH,
    lua.SET_PRESENCE,
    """
local name, me, now, renew = unpack(ARGV)
set_presence(name, me, nil)
if renew == '1' then touch(name, now) end
return redis.call('SREM', 'whist:open:' .. me, name)
""",
)

READ = Script(lua.LOAD, "return load_log(unpack(ARGV))")

READ_INDEX = Script("""
local index, most, up_to = 'index:' .. ARGV[1], ARGV[2], ARGV[3]
local found = redis.call('ZRANGE', 'whist:' .. index, '-inf', up_to, 'BYSCORE', 'LIMIT', 0, most)
for i, name in ipairs(found) do
  found[i] = {name, unpack(redis.call('HMGET', 'whist:about:' .. name, 'kind', index))}
end
return {found}
""")

NAMES = Script(
    "return {redis.call('ZUNION', 2, 'whist:used:' .. ARGV[1], 'whist:ending:' .. ARGV[1])}"
)

# While no server runs, the clock stands and no lease runs out. So a node must be connected too.
IN_USE = Script("""
local found = {}
for _, node in ipairs(redis.call('ZRANGE', 'whist:leases', '(0', '+inf', 'BYSCORE')) do
  if redis.call('PUBSUB', 'NUMSUB', 'whist:node:' .. node)[2] > 0 then
    for _, name in ipairs(redis.call('SMEMBERS', 'whist:open:' .. node)) do
      local kind = redis.call('HGET', 'whist:about:' .. name, 'kind')
      if kind == ARGV[1] then found[#found + 1] = name end
    end
  end
end
return {found}
""")

# Answers 1 if there was such a log.
DELETE = Script(
    lua.TELL,
    lua.DELETE,
    """
local kind, name, me, scrub = unpack(ARGV)
tell_others(redis.call('GET', 'whist:roster:' .. name) or '', me, 'gone ' .. name .. ' ')
local found = delete(kind, name)
if found == 1 and scrub == '1' then redis.call('HINCRBY', 'whist:scrub', 'wanted', 1) end
return found
""",
)

# Answers with how many it deleted. Open logs go to the back, so the next call gets further.
MAKE_ROOM = Script(
    lua.DELETE,
    f"""
local kind, now, freed = ARGV[1], ARGV[2], 0
for _, name in ipairs(redis.call('ZRANGE', 'whist:expendable:' .. kind, 0, 255)) do
  freed = freed + delete_unless_open(kind, name, now)
  if freed == {FREED_AT_ONCE} then break end
end
return freed
""",
)

# Advances the clock, renews a node's lease, closes the logs of dead nodes and deletes a few that
# have expired. The last arguments are each kind's name and time to keep. It answers with a word
# for what is wrong, or with 'ok' and what `Node.beat` unpacks.
BEAT = Script(
    lua.SET_PRESENCE,
    lua.DELETE,
    f"""
local me, secret, own_clock, unix_time, lease, quiet, visiting, leaving = unpack(ARGV, 1, 8)
local format = redis.call('SET', 'whist:format', '{FORMAT}', 'NX', 'GET') or '{FORMAT}'
if format ~= '{FORMAT}' then return {{tonumber(format) and 'newer' or 'foreign'}} end

-- The clock is the furthest that any node has counted, so two nodes don't make it run faster.
own_clock = tonumber(own_clock)
local now = tonumber(redis.call('GET', 'whist:clock') or own_clock > 0 and own_clock or unix_time)
if own_clock > now + {_RESTORED_MS} then return {{'restored'}} end
now = math.max(now, own_clock)
redis.call('SET', 'whist:clock', now)

local function up_to(set, score, most)
  return redis.call('ZRANGE', set, '-inf', score, 'BYSCORE', 'LIMIT', 0, most)
end

local lapsed = tonumber(redis.call('ZSCORE', 'whist:leases', me) or 0) == 0
redis.call('ZADD', 'whist:leases', leaving == '1' and 0 or now, me)
for _, node in ipairs(up_to('whist:leases', now - lease, -1)) do
  redis.call('ZADD', 'whist:leases', 0, node)
  local names = redis.call('SPOP', 'whist:open:' .. node, {5 * _SWEPT_AT_ONCE})
  for _, name in ipairs(names) do
    set_presence(name, node, nil)
    touch(name, now)
  end
  if #names == 0 then redis.call('ZREM', 'whist:leases', node) end
end

local counts = {{}}
for i = 9, #ARGV, 2 do
  local kind, count = ARGV[i], 0
  for set, due in pairs({{['whist:used:'] = now - ARGV[i + 1], ['whist:ending:'] = now}}) do
    for _, name in ipairs(up_to(set .. kind, due, visiting == '1' and 0 or {_SWEPT_AT_ONCE})) do
      delete_unless_open(kind, name, now)
    end
    count = count + redis.call('ZCARD', set .. kind)
  end
  counts[#counts + 1] = count
end
return {{
  'ok',
  redis.call('SET', 'whist:secret', secret, 'NX', 'GET') or secret,
  now,
  lapsed and 1 or 0,
  counts,
  redis.call('ZRANGE', 'whist:leases', '(0', '+inf', 'BYSCORE'),
  up_to('whist:leases', now - quiet, -1),
}}
""",
)

# Answers with the number of scrubs wanted so far, if some are not done and none began lately.
CLAIM_SCRUB = Script("""
local now, interval = tonumber(ARGV[1]), ARGV[2]
local wanted, done, began = unpack(redis.call('HMGET', 'whist:scrub', 'wanted', 'done', 'began'))
if wanted == done or (began and now < began + interval) then return 0 end
redis.call('HSET', 'whist:scrub', 'began', now)
return tonumber(wanted)
""")
FINISH_SCRUB = Script("return redis.call('HSET', 'whist:scrub', 'done', ARGV[1])")
